package flinkjoins.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import flinkjoins.kafka.run.Broker;
import flinkjoins.kafka.run.Tail;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The four topics of one test, as a user of the job sees them. */
public final class Topics implements AutoCloseable {
    public final String orders;
    public final String rates;
    public final String results;
    public final String deadLetters;
    public final Properties client;
    private final Producer<byte[], byte[]> producer;
    private final Tail tail;
    private final List<ConsumerRecord<byte[], byte[]>> committed = new ArrayList<>();

    public Topics(Properties client, String prefix) throws Exception {
        this(client, prefix + "-orders", prefix + "-rates", prefix + "-results", prefix + "-dead");
    }

    public Topics(Properties client, String orders, String rates, String results, String deadLetters) throws Exception {
        this.client = client;
        this.orders = orders;
        this.rates = rates;
        this.results = results;
        this.deadLetters = deadLetters;
        Broker.createTopics(client, List.of(orders, rates, results, deadLetters));
        producer = new KafkaProducer<>(client, new ByteArraySerializer(), new ByteArraySerializer());
        tail = new Tail(client, results, deadLetters);
    }

    public static String order(String number, String currency, long time) {
        return "{\"orderNo\":\"" + number + "\",\"currency\":\"" + currency + "\",\"total\":100.00,\"time\":" + time
                + "}";
    }

    public static String rate(String currency, String rate, long time) {
        return "{\"from\":\"" + currency + "\",\"to\":\"USD\",\"rate\":" + rate + ",\"time\":" + time + "}";
    }

    public String servers() {
        return client.getProperty("bootstrap.servers");
    }

    public Admin admin() {
        return Admin.create(client);
    }

    /** Does what retention does. */
    public void deleteBefore(String topic, int partition, long offset) throws Exception {
        try (Admin admin = admin()) {
            admin.deleteRecords(Map.of(new TopicPartition(topic, partition), RecordsToDelete.beforeOffset(offset)))
                    .all()
                    .get();
        }
    }

    /** Each committed result as its order's number and the whole part of its rate, like {@code A@2}. */
    public List<String> prices() {
        return results().stream()
                .map(result -> result.replaceAll(".*\"orderNo\":\"(.*?)\".*\"rate\":(\\w*).*", "$1@$2"))
                .toList();
    }

    /** The options that point the job at these topics. */
    public String options() {
        return "--bootstrap-servers " + servers() + " --orders-topic " + orders + " --rates-topic " + rates
                + " --results-topic " + results + " --dead-letter-topic " + deadLetters + " ";
    }

    public void send(String topic, int partition, String... values) throws Exception {
        for (String value : values) {
            send(topic, partition, value.getBytes(UTF_8));
        }
    }

    public void send(String topic, int partition, byte[] value) throws Exception {
        producer.send(new ProducerRecord<>(topic, partition, null, value)).get();
    }

    /** Writes the values in a transaction, and leaves it to the caller to commit. */
    public Producer<byte[], byte[]> openTransaction(String topic, int partition, String... values) throws Exception {
        Properties settings = (Properties) client.clone();
        settings.setProperty("transactional.id", topic);
        Producer<byte[], byte[]> open =
                new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
        open.initTransactions();
        open.beginTransaction();
        for (String value : values) {
            open.send(new ProducerRecord<>(topic, partition, null, value.getBytes(UTF_8)))
                    .get();
        }
        return open;
    }

    public Producer<byte[], byte[]> producer() {
        return producer;
    }

    /** The results that a read_committed consumer has seen so far. */
    public List<String> results() {
        return committed(results).stream()
                .map(record -> new String(record.value(), UTF_8))
                .toList();
    }

    public List<String> reasons() {
        return committed(deadLetters).stream()
                .map(record -> new String(record.headers().lastHeader("reason").value(), UTF_8))
                .toList();
    }

    /** {@code late order} or {@code late rate}, for each such dead letter. */
    public List<String> late() {
        return reasons().stream()
                .filter(reason -> reason.startsWith("late"))
                .map(reason -> reason.substring(0, reason.indexOf(':')))
                .toList();
    }

    public List<ConsumerRecord<byte[], byte[]>> committed(String topic) {
        int before;
        do {
            before = committed.size();
            tail.poll(committed::add);
        } while (committed.size() > before);
        return committed.stream().filter(record -> record.topic().equals(topic)).toList();
    }

    /** Returns when every transaction has ended, and all that they committed has been seen. */
    public void settle() throws Exception {
        tail.readToEnd(committed::add);
    }

    @Override
    public void close() {
        try (tail) {
            producer.close();
        }
    }
}
