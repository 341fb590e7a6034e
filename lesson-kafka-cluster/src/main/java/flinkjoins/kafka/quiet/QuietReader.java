package flinkjoins.kafka.quiet;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** At each checkpoint, asks the lookout about the partitions that have not moved, and emits its watermarks. */
@SuppressWarnings("try") // Flink declares a reader to throw any exception on closing.
final class QuietReader<T> implements SourceReader<T, KafkaPartitionSplit> {
    private static final Logger LOG = LoggerFactory.getLogger(QuietReader.class);

    private final SourceReader<T, KafkaPartitionSplit> kafka;
    private final Lookout lookout;
    private final ExecutorService thread = Executors.newSingleThreadExecutor();
    private final Map<TopicPartition, Long> offsets = new HashMap<>();
    private final Queue<Map.Entry<TopicPartition, Long>> watermarks = new ConcurrentLinkedQueue<>();
    private CompletableFuture<Void> look = CompletableFuture.completedFuture(null);
    private volatile CompletableFuture<Void> available = CompletableFuture.completedFuture(null);

    QuietReader(SourceReader<T, KafkaPartitionSplit> kafka, Lookout lookout) {
        this.kafka = kafka;
        this.lookout = lookout;
    }

    @Override
    public List<KafkaPartitionSplit> snapshotState(long checkpointId) {
        List<KafkaPartitionSplit> splits = kafka.snapshotState(checkpointId);
        Map<TopicPartition, Long> quiet = new HashMap<>();
        for (KafkaPartitionSplit split : splits) {
            Long before = offsets.put(split.getTopicPartition(), split.getStartingOffset());
            if (before == null || before == split.getStartingOffset()) {
                quiet.put(split.getTopicPartition(), split.getStartingOffset());
            }
        }
        if (!quiet.isEmpty() && look.isDone()) {
            look = CompletableFuture.runAsync(() -> look(quiet), thread);
        }
        return splits;
    }

    private void look(Map<TopicPartition, Long> quiet) {
        try {
            watermarks.addAll(lookout.watermarks(quiet).entrySet());
            available.complete(null);
        } catch (Exception e) {
            LOG.warn("Kafka cannot say whether {} have more to read, so the watermark waits", quiet.keySet(), e);
        }
    }

    @Override
    public InputStatus pollNext(ReaderOutput<T> output) throws Exception {
        while (!watermarks.isEmpty()) {
            Map.Entry<TopicPartition, Long> next = watermarks.remove();
            output.createOutputForSplit(KafkaPartitionSplit.toSplitId(next.getKey()))
                    .emitWatermark(new Watermark(next.getValue()));
        }
        return kafka.pollNext(output);
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
        // Flink goes on listening to the future that it has, until that one is complete.
        if (available.isDone()) {
            available = kafka.isAvailable().copy();
        }
        if (!watermarks.isEmpty()) {
            available.complete(null);
        }
        return available;
    }

    @Override
    public void start() {
        kafka.start();
    }

    @Override
    public void addSplits(List<KafkaPartitionSplit> splits) {
        kafka.addSplits(splits);
    }

    @Override
    public void notifyNoMoreSplits() {
        kafka.notifyNoMoreSplits();
    }

    @Override
    public void pauseOrResumeSplits(Collection<String> pause, Collection<String> resume) {
        kafka.pauseOrResumeSplits(pause, resume);
    }

    @Override
    public void notifyCheckpointComplete(long checkpointId) throws Exception {
        kafka.notifyCheckpointComplete(checkpointId);
    }

    @Override
    public void close() throws Exception {
        try (kafka;
                lookout) {
            thread.shutdownNow();
            thread.awaitTermination(1, TimeUnit.MINUTES);
        }
    }
}
