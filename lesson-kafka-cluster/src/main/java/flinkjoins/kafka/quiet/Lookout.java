package flinkjoins.kafka.quiet;

import flinkjoins.kafka.topic.Client;
import flinkjoins.kafka.topic.InputTopic;
import flinkjoins.kafka.topic.Tail;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.TopicPartition;

/**
 * Finds the watermark that a quiet partition may take: the one that the newest row of its topic gave a while ago,
 * provided that the partition has nothing left to read. That while lets rows which were on their way to it arrive.
 */
final class Lookout implements AutoCloseable {
    /** Enough to get past a few transaction markers and unreadable records. */
    private static final int LAST_OFFSETS = 32;

    private record Sighting(long watermark, long nanos) {}

    private final InputTopic<?> topic;
    private final Duration patience;
    private final Tail tail;
    private final Queue<Sighting> sightings = new ArrayDeque<>();
    private long watermark = Long.MIN_VALUE;

    Lookout(InputTopic<?> topic, Client client, Duration patience) {
        this.topic = topic;
        this.patience = patience;
        this.tail = new Tail(client, topic.name());
    }

    /** Given the next offset that the job will read in some partitions, gives watermarks for those that may have one. */
    Map<TopicPartition, Long> watermarks(Map<TopicPartition, Long> next)
            throws ExecutionException, InterruptedException {
        sight();
        while (!sightings.isEmpty() && hasWaited(sightings.element())) {
            watermark = Math.max(watermark, sightings.remove().watermark());
        }
        Map<TopicPartition, Long> found = new HashMap<>();
        for (Map.Entry<TopicPartition, Long> from : next.entrySet()) {
            // Until a partition's first record, its offset is a negative mark.
            if (watermark > Long.MIN_VALUE && tail.isEmptyFrom(from.getKey(), Math.max(0, from.getValue()))) {
                found.put(from.getKey(), watermark);
            }
        }
        return found;
    }

    private void sight() throws ExecutionException, InterruptedException {
        LongSummaryStatistics times = new LongSummaryStatistics();
        tail.skipToLast(LAST_OFFSETS);
        tail.readToEnd(record -> times.accept(topic.read(record).time()));
        if (times.getMax() > Long.MIN_VALUE) {
            sightings.add(new Sighting(times.getMax() - topic.maxDelay().toMillis() - 1, System.nanoTime()));
        }
    }

    private boolean hasWaited(Sighting sighting) {
        return Duration.ofNanos(System.nanoTime() - sighting.nanos()).compareTo(patience) >= 0;
    }

    @Override
    public void close() {
        tail.close();
    }
}
