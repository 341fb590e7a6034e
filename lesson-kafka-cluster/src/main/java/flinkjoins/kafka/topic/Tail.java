package flinkjoins.kafka.topic;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Reads the committed records of whole topics, from their beginning unless told otherwise. */
public final class Tail implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final int MOST_POLLS = 10;

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Admin admin;
    private final List<String> topics;

    public Tail(Client client, String... topics) {
        this.consumer = client.consumer();
        this.admin = client.admin();
        this.topics = List.of(topics);
    }

    /** Goes to this many offsets before the end of what is committed in each partition. */
    public void skipToLast(int offsets) {
        assignAll();
        consumer.endOffsets(consumer.assignment())
                .forEach((partition, end) -> consumer.seek(partition, Math.max(0, end - offsets)));
    }

    /** Reads what comes within a moment. */
    public void poll(Consumer<ConsumerRecord<byte[], byte[]>> action) {
        if (consumer.assignment().isEmpty()) {
            assignAll();
        }
        consumer.poll(POLL).forEach(action);
    }

    /** Reads all that has been written by now, and waits for the outcome of open transactions. */
    public void readToEnd(Consumer<ConsumerRecord<byte[], byte[]>> action)
            throws ExecutionException, InterruptedException {
        assignAll();
        Map<TopicPartition, Long> ends = ends(consumer.assignment());
        while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
            poll(action);
        }
    }

    /**
     * Whether it is certain that the partition has no record from this offset on. Comparing offsets cannot tell, because
     * transaction markers and aborted records take some up.
     */
    public boolean isEmptyFrom(TopicPartition partition, long offset) throws ExecutionException, InterruptedException {
        long end = ends(List.of(partition)).getOrDefault(partition, Long.MAX_VALUE);
        consumer.assign(List.of(partition));
        consumer.seek(partition, offset);
        for (int polls = 0; consumer.position(partition) < end; polls++) {
            if (polls == MOST_POLLS || !consumer.poll(POLL).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** A consumer's own ends stop at the first open transaction, even at one whose commit has been acknowledged. */
    private Map<TopicPartition, Long> ends(Collection<TopicPartition> partitions)
            throws ExecutionException, InterruptedException {
        Map<TopicPartition, Long> ends = new HashMap<>();
        admin.listOffsets(partitions.stream().collect(Collectors.toMap(each -> each, each -> OffsetSpec.latest())))
                .all()
                .get()
                .forEach((partition, end) -> ends.put(partition, end.offset()));
        return ends;
    }

    private void assignAll() {
        consumer.assign(topics.stream().flatMap(this::partitions).toList());
    }

    private Stream<TopicPartition> partitions(String topic) {
        return consumer.partitionsFor(topic).stream().map(info -> new TopicPartition(topic, info.partition()));
    }

    @Override
    public void close() {
        try (consumer) {
            admin.close(Duration.ZERO);
        }
    }
}
