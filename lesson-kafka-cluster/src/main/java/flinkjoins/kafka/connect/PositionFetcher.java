package flinkjoins.kafka.connect;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.base.source.reader.RecordsWithSplitIds;
import org.apache.flink.connector.base.source.reader.splitreader.SplitsChange;
import org.apache.flink.connector.kafka.source.metrics.KafkaSourceReaderMetrics;
import org.apache.flink.connector.kafka.source.reader.KafkaPartitionSplitReader;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;

/**
 * Fetches as the stock source does, and reports the consumer's position in each partition. The stock source knows only
 * the offset after the last record. That offset is not the partition's end if commit markers or aborted records follow,
 * and an empty partition has no such offset.
 */
@SuppressWarnings("try") // Flink declares a fetcher to throw any exception on closing.
final class PositionFetcher extends KafkaPartitionSplitReader {
    private final KafkaConsumer<?, ?> consumer;
    private final BiConsumer<TopicPartition, Long> onPosition;

    /** The stock fetcher shows its consumer only to its metrics. */
    @SuppressWarnings("NullAway.Init")
    static final class Metrics extends KafkaSourceReaderMetrics {
        private KafkaConsumer<?, ?> consumer;

        Metrics(SourceReaderContext context) {
            super(context.metricGroup());
        }

        @Override
        public void registerNumBytesIn(KafkaConsumer<?, ?> consumer) {
            super.registerNumBytesIn(consumer);
            this.consumer = consumer;
        }
    }

    /** Calls {@code onPosition} in the subtask's thread, once the records before that position have been emitted. */
    PositionFetcher(
            Properties settings,
            SourceReaderContext context,
            Metrics metrics,
            BiConsumer<TopicPartition, Long> onPosition) {
        super(settings, context, metrics);
        this.consumer = metrics.consumer;
        this.onPosition = onPosition;
    }

    @Override
    public void handleSplitsChanges(SplitsChange<KafkaPartitionSplit> change) {
        super.handleSplitsChanges(change);
        // Otherwise the first fetch from an empty partition would take ten seconds.
        wakeUp();
    }

    @Override
    public RecordsWithSplitIds<ConsumerRecord<byte[], byte[]>> fetch() throws IOException {
        try {
            return new Batch<>(super.fetch(), positions(), onPosition);
        } catch (OffsetOutOfRangeException e) {
            throw new DataLossException("Kafka no longer has the offsets that the job must read next, "
                    + e.offsetOutOfRangePartitions() + ". Retention has deleted records, or the topic was made anew."
                    + " To go on from the oldest records that are left, resume with --accept-loss.");
        }
    }

    private Map<TopicPartition, Long> positions() {
        Map<TopicPartition, Long> positions = new HashMap<>();
        try {
            consumer.assignment().forEach(each -> positions.put(each, consumer.position(each, Duration.ZERO)));
        } catch (TimeoutException | WakeupException notKnownYet) {
            // The next fetch reports the rest.
        }
        return positions;
    }

    private record Batch<E>(
            RecordsWithSplitIds<E> stock,
            Map<TopicPartition, Long> positions,
            BiConsumer<TopicPartition, Long> onPosition)
            implements RecordsWithSplitIds<E> {

        @Override
        public @Nullable String nextSplit() {
            return stock.nextSplit();
        }

        @Override
        public @Nullable E nextRecordFromSplit() {
            return stock.nextRecordFromSplit();
        }

        @Override
        public Set<String> finishedSplits() {
            return stock.finishedSplits();
        }

        /** Flink calls this after the batch's last record. */
        @Override
        public void recycle() {
            positions.forEach(onPosition);
        }
    }
}
