package flinkjoins.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import flinkjoins.kafka.run.Broker;
import flinkjoins.kafka.topic.Client;
import flinkjoins.kafka.topic.Tail;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The four topics of one test, as a user of the job sees them. */
public final class Topics implements AutoCloseable {
    public final String orders;
    public final String rates;
    public final String results;
    public final String deadLetters;
    public final Client client;
    private final Producer<byte[], byte[]> producer;
    private final Tail tail;
    private final List<ConsumerRecord<byte[], byte[]>> committed = new ArrayList<>();

    public Topics(Client client, String prefix) throws Exception {
        this.client = client;
        orders = prefix + "-orders";
        rates = prefix + "-rates";
        results = prefix + "-results";
        deadLetters = prefix + "-dead";
        Broker.createTopics(client, orders, rates, results, deadLetters);
        producer = client.producer();
        tail = new Tail(client, results, deadLetters);
    }

    public static String order(String number, String currency, long time) {
        return "{\"orderNo\":\"" + number + "\",\"currency\":\"" + currency + "\",\"total\":100.00,\"time\":" + time
                + "}";
    }

    public static String rate(String currency, String rate, long time) {
        return "{\"from\":\"" + currency + "\",\"to\":\"USD\",\"rate\":" + rate + ",\"time\":" + time + "}";
    }

    /** The options that point the job at these topics. */
    public String options() {
        return "--bootstrap-servers " + client.servers() + " --orders-topic " + orders + " --rates-topic " + rates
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
