package flinkjoins.kafka.connect;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks the other subtasks how far the topic has come, and asks the broker where this subtask's partitions end. It finds
 * nothing while the broker does not answer, or while a partition has no reader yet, and the watermarks then stand still.
 */
final class TopicWatch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(TopicWatch.class);
    private static final String NO_ANSWER = "an answer";
    private static final long MILLIS_BETWEEN_LOOKS = 200;

    /**
     * @param newest the highest watermark of any partition of the topic
     * @param settled the same, from only those rows that have been in Kafka for {@code idleAfter}, which gave the rows
     *     that were on their way to other partitions the time to arrive
     * @param ends where this subtask's partitions ended after that time
     */
    record Finding(long newest, long settled, Map<TopicPartition, Long> ends) {}

    private record Sighting(Instant at, long newest, Map<TopicPartition, Long> ends) {}

    private final Duration idleAfter;
    private final String topic;
    private final SourceReaderContext context;
    private final Runnable onFinding;
    private final Admin admin;
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final Queue<Sighting> recent = new ArrayDeque<>();
    private Sighting aged = new Sighting(Instant.MIN, Long.MIN_VALUE, Map.of());
    private @Nullable Finding last;
    private String obstacle = "";
    private Instant sayObstacleAt = Instant.MAX;
    private volatile List<Partition> progress = List.of();
    private volatile @Nullable Finding finding;

    TopicWatch(Connectors kafka, String topic, SourceReaderContext context, Runnable onFinding) {
        this.idleAfter = kafka.idleAfter();
        this.topic = topic;
        this.context = context;
        this.onFinding = onFinding;
        this.admin = Admin.create(kafka.properties());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It runs until it is closed.
    void start() {
        thread.scheduleWithFixedDelay(this::tick, 0, MILLIS_BETWEEN_LOOKS, MILLISECONDS);
    }

    void report(List<Partition> partitions) {
        progress = partitions;
    }

    @Nullable
    Finding takeFinding() {
        Finding taken = finding;
        if (taken != null) {
            finding = null;
        }
        return taken;
    }

    private void tick() {
        // A finding is handed over one tick late, so that the reader has had the time to reach the ends in it.
        finding = last;
        onFinding.run();
        last = null;
        try {
            last = look(progress);
        } catch (IOException | ExecutionException | InterruptedException | RuntimeException e) {
            if (!thread.isShutdown() && !obstacle.equals(NO_ANSWER)) {
                obstacle = NO_ANSWER;
                LOG.warn("The job waits for an answer about topic {}: {}", topic, e.toString());
            }
        }
    }

    private @Nullable Finding look(List<Partition> own) throws IOException, ExecutionException, InterruptedException {
        while (!recent.isEmpty() && recent.element().at().plus(idleAfter).isBefore(Instant.now())) {
            aged = recent.remove();
        }
        long newest = Long.MIN_VALUE;
        long settled = aged.newest();
        long unread = 0;
        for (Partition each : own) {
            newest = Math.max(newest, each.watermark);
            if (each.getStartingOffset() <= aged.ends().getOrDefault(each.getTopicPartition(), -1L)) {
                settled = Math.max(settled, each.watermark);
            }
            if (each.getStartingOffset() < aged.ends().getOrDefault(each.getTopicPartition(), 0L)) {
                unread++;
            }
        }
        TopicProgress all = new TopicProgress(own.size(), unread, newest, settled).addToOthers(context);
        // These ends count the records of open transactions, so a partition that has such records is never quiet.
        Map<TopicPartition, Long> ends = ends(own, IsolationLevel.READ_UNCOMMITTED);
        recent.add(new Sighting(Instant.now(), newest, ends));
        if (all.partitions() < partitions()) {
            waitFor("a reader for a new partition of topic " + topic);
            return null;
        }
        waitFor(unread > 0 ? openTransaction(own, ends) : nextRow(all));
        return new Finding(all.newest(), all.settled(), ends);
    }

    private String openTransaction(List<Partition> own, Map<TopicPartition, Long> ends)
            throws ExecutionException, InterruptedException {
        return ends(own, IsolationLevel.READ_COMMITTED).entrySet().stream()
                .filter(committed -> committed.getValue() < ends.getOrDefault(committed.getKey(), 0L))
                .map(open -> "the transaction that is open at offset " + open.getValue() + " of " + open.getKey())
                .findFirst()
                .orElse("");
    }

    private String nextRow(TopicProgress all) {
        if (all.unread() > 0 || context.getIndexOfSubtask() > 0) {
            return "";
        }
        return all.newest() == Long.MIN_VALUE
                ? "a row in topic " + topic
                : "a newer row in topic " + topic + ", whose watermark is " + Instant.ofEpochMilli(all.newest());
    }

    /** Logs what holds the watermark, if anything, once the same thing has held it for three times {@code idleAfter}. */
    private void waitFor(String what) {
        if (!what.equals(obstacle)) {
            obstacle = what;
            sayObstacleAt = Instant.now().plus(idleAfter.multipliedBy(3)).plusSeconds(1);
        } else if (!what.isEmpty() && sayObstacleAt.isBefore(Instant.now())) {
            LOG.warn("The job waits for {}", what);
            sayObstacleAt = Instant.MAX;
        }
    }

    private Map<TopicPartition, Long> ends(List<Partition> own, IsolationLevel level)
            throws ExecutionException, InterruptedException {
        Map<TopicPartition, Long> ends = new HashMap<>();
        admin.listOffsets(
                        own.stream().collect(toMap(Partition::getTopicPartition, each -> OffsetSpec.latest())),
                        new ListOffsetsOptions(level))
                .all()
                .get()
                .forEach((partition, end) -> ends.put(partition, end.offset()));
        return ends;
    }

    private int partitions() throws ExecutionException, InterruptedException {
        return admin.describeTopics(List.of(topic)).allTopicNames().get().values().stream()
                .mapToInt(description -> description.partitions().size())
                .sum();
    }

    @Override
    public void close() {
        thread.shutdownNow();
        admin.close(Duration.ZERO);
    }
}
