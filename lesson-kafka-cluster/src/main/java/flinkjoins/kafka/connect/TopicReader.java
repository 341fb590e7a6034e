package flinkjoins.kafka.connect;

import flinkjoins.kafka.connect.TopicWatch.Finding;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.connector.kafka.source.reader.KafkaSourceReader;
import org.apache.flink.connector.kafka.source.reader.fetcher.KafkaSourceFetcherManager;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplitState;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.util.UserCodeClassLoader;
import org.apache.flink.util.clock.RelativeClock;
import org.apache.flink.util.clock.SystemClock;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * The stock reader, except that it makes its own watermarks. Each partition has the watermark of its rows, and a quiet
 * partition takes the watermark of its topic. Nothing is ever marked idle, so a join never runs ahead of either input.
 */
@SuppressWarnings("try") // Flink declares a reader to throw any exception on closing.
final class TopicReader<T> extends KafkaSourceReader<Received<T>> {
    private final TopicSource<T> source;
    private final Map<TopicPartition, PartitionReader<T>> partitions;
    private final Set<String> finished = new HashSet<>();
    private final TopicWatch watch;

    static <T> TopicReader<T> create(TopicSource<T> source, SourceReaderContext context) throws Exception {
        source.format().open(new Contexts(context));
        Properties settings = new Properties();
        settings.put("client.id.prefix", source.topic());
        settings.put(
                "commit.offsets.on.checkpoint", "" + source.kafka().properties().containsKey("group.id"));
        settings.putAll(source.kafka().properties());
        settings.put("enable.auto.commit", "false");
        settings.put("key.deserializer", ByteArrayDeserializer.class.getName());
        settings.put("value.deserializer", ByteArrayDeserializer.class.getName());
        settings.put("isolation.level", "read_committed");
        // With "earliest", which the stock source uses, a consumer passes over deleted records in silence.
        settings.put("auto.offset.reset", source.kafka().acceptLoss() ? "earliest" : "none");
        return new TopicReader<>(source, context, settings, new PositionFetcher.Metrics(context), new HashMap<>());
    }

    @SuppressWarnings("NullAway") // The stock reader and its fetchers take a queue, and do not use it.
    private TopicReader(
            TopicSource<T> source,
            SourceReaderContext context,
            Properties settings,
            PositionFetcher.Metrics metrics,
            Map<TopicPartition, PartitionReader<T>> partitions) {
        super(
                null,
                new KafkaSourceFetcherManager(
                        null,
                        () -> new PositionFetcher(
                                settings,
                                context,
                                metrics,
                                (partition, position) ->
                                        partitions.get(partition).setCurrentOffset(position)),
                        finished -> {}),
                (record, output, state) ->
                        partitions.get(state.getTopicPartition()).read(record, output),
                ConfigurationUtils.createConfiguration(settings),
                context,
                metrics);
        this.source = source;
        this.partitions = partitions;
        this.watch = new TopicWatch(
                source.kafka(), source.topic(), context, splitFetcherManager.getQueue()::notifyAvailable);
    }

    @Override
    public void start() {
        watch.start();
    }

    @Override
    protected KafkaPartitionSplitState initializedState(KafkaPartitionSplit split) {
        PartitionReader<T> partition = new PartitionReader<>(
                split,
                source.format(),
                source.watermarks().createTimestampAssigner(context::metricGroup),
                source.watermarks().createWatermarkGenerator(new Contexts(context)));
        partitions.put(split.getTopicPartition(), partition);
        watch.report(progress());
        return partition;
    }

    @Override
    protected void onSplitFinished(Map<String, KafkaPartitionSplitState> splits) {
        super.onSplitFinished(splits);
        finished.addAll(splits.keySet());
    }

    @Override
    public InputStatus pollNext(ReaderOutput<Received<T>> output) throws Exception {
        Finding finding = watch.takeFinding();
        if (finding != null) {
            emitWatermarks(finding, output);
        }
        return super.pollNext(output);
    }

    private void emitWatermarks(Finding finding, ReaderOutput<Received<T>> output) {
        finding.ends().forEach((name, end) -> {
            PartitionReader<T> partition = partitions.get(name);
            if (partition != null && partition.isQuiet(end, source.kafka().idleAfter())) {
                partition.emitWatermark(new Watermark(finding.settled()));
            }
        });
        List<Partition> progress = progress();
        watch.report(progress);
        for (Partition each : progress) {
            if (!finished.contains(each.splitId())) {
                output.createOutputForSplit(each.splitId()).emitWatermark(new Watermark(each.watermark));
            }
        }
        if (progress.isEmpty()) {
            // A subtask without a partition must not hold the other subtasks back.
            output.emitWatermark(new Watermark(finding.newest()));
        }
    }

    private List<Partition> progress() {
        return partitions.values().stream()
                .map(PartitionReader::toKafkaPartitionSplit)
                .toList();
    }

    @Override
    public void close() throws Exception {
        try (watch) {
            super.close();
        }
    }

    private record Contexts(SourceReaderContext reader)
            implements DeserializationSchema.InitializationContext, WatermarkGeneratorSupplier.Context {

        @Override
        public MetricGroup getMetricGroup() {
            return reader.metricGroup();
        }

        @Override
        public UserCodeClassLoader getUserCodeClassLoader() {
            return reader.getUserCodeClassLoader();
        }

        @Override
        public RelativeClock getInputActivityClock() {
            return SystemClock.getInstance();
        }
    }
}
