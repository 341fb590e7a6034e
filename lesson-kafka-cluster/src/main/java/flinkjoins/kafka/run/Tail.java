package flinkjoins.kafka.run;

import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads the records that are committed to some topics from now on. It belongs to no group, and so leaves no trace. */
public final class Tail implements AutoCloseable {
    private final Properties client;
    private final KafkaConsumer<byte[], byte[]> consumer;

    public Tail(Properties client, String... topics) {
        this.client = client;
        Properties settings = (Properties) client.clone();
        settings.remove("group.id");
        settings.setProperty("isolation.level", "read_committed");
        settings.setProperty("fetch.max.wait.ms", "100");
        consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        List<TopicPartition> partitions = Stream.of(topics)
                .flatMap(topic -> consumer.partitionsFor(topic).stream())
                .map(found -> new TopicPartition(found.topic(), found.partition()))
                .toList();
        consumer.assign(partitions);
        consumer.endOffsets(partitions).forEach(consumer::seek);
    }

    /** Reads what comes within a moment. */
    public void poll(Consumer<ConsumerRecord<byte[], byte[]>> action) {
        consumer.poll(Duration.ofMillis(100)).forEach(action);
    }

    /** Reads all that has been written by now. A consumer's own end offsets would stop at the first open transaction. */
    public void readToEnd(Consumer<ConsumerRecord<byte[], byte[]>> action)
            throws ExecutionException, InterruptedException {
        try (Admin admin = Admin.create(client)) {
            admin.listOffsets(consumer.assignment().stream().collect(toMap(each -> each, each -> OffsetSpec.latest())))
                    .all()
                    .get()
                    .forEach((partition, end) -> {
                        while (consumer.position(partition) < end.offset()) {
                            poll(action);
                        }
                    });
        }
    }

    @Override
    public void close() {
        consumer.close();
    }
}
