package flinkjoins.kafka.connect;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Asks the other subtasks how far the topic has come, and asks the broker where this subtask's partitions end. It finds
 * nothing while the broker does not answer, or while a partition has no reader yet, and the watermarks then stand still.
 */
final class TopicWatch implements AutoCloseable {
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
    private final TopicAdmin admin;
    private final WaitLog log;
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final Queue<Sighting> recent = new ArrayDeque<>();
    private Sighting aged = new Sighting(Instant.MIN, Long.MIN_VALUE, Map.of());
    private @Nullable Finding last;
    private volatile List<Partition> progress = List.of();
    private volatile @Nullable Finding finding;

    TopicWatch(Connectors kafka, String topic, SourceReaderContext context, Runnable onFinding) {
        this.idleAfter = kafka.idleAfter();
        this.topic = topic;
        this.context = context;
        this.onFinding = onFinding;
        this.admin = new TopicAdmin(kafka.properties(), topic);
        this.log = new WaitLog(idleAfter.multipliedBy(3).plusSeconds(1));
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
            if (!thread.isShutdown()) {
                log.gotNoAnswer(topic, e);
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
        Map<TopicPartition, Long> ends = admin.ends(own, IsolationLevel.READ_UNCOMMITTED);
        recent.add(new Sighting(Instant.now(), newest, ends));
        if (all.partitions() < admin.countPartitions()) {
            log.waitsFor("a reader for a new partition of topic " + topic);
            return null;
        }
        log.waitsFor(unread > 0 ? openTransaction(own, ends) : nextRow(all));
        return new Finding(all.newest(), all.settled(), ends);
    }

    private String openTransaction(List<Partition> own, Map<TopicPartition, Long> ends)
            throws ExecutionException, InterruptedException {
        return admin.ends(own, IsolationLevel.READ_COMMITTED).entrySet().stream()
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

    @Override
    public void close() {
        thread.shutdownNow();
        admin.close();
    }
}
