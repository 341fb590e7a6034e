package flinkjoins.kafka.quiet;

import flinkjoins.common.model.Event;
import flinkjoins.kafka.topic.Client;
import flinkjoins.kafka.topic.InputTopic;
import flinkjoins.kafka.topic.Received;
import java.io.IOException;
import java.time.Duration;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.java.typeutils.ResultTypeQueryable;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.KafkaSourceEnumState;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/**
 * A Kafka source in which a partition that has been read to its end takes the time of the rest of its topic. Unlike
 * {@code withIdleness}, it asks the broker, so it never takes an outage or a slow start for silence. It adds no state.
 */
public record QuietPartitions<T extends Event>(
        KafkaSource<Received<T>> kafka, InputTopic<T> topic, Client client, Duration idleAfter)
        implements Source<Received<T>, KafkaPartitionSplit, KafkaSourceEnumState>, ResultTypeQueryable<Received<T>> {

    @Override
    public SourceReader<Received<T>, KafkaPartitionSplit> createReader(SourceReaderContext context) throws Exception {
        return new QuietReader<>(kafka.createReader(context), new Lookout(topic, client, idleAfter));
    }

    @Override
    public Boundedness getBoundedness() {
        return kafka.getBoundedness();
    }

    @Override
    public SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> createEnumerator(
            SplitEnumeratorContext<KafkaPartitionSplit> context) {
        return kafka.createEnumerator(context);
    }

    @Override
    public SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> restoreEnumerator(
            SplitEnumeratorContext<KafkaPartitionSplit> context, KafkaSourceEnumState saved) throws IOException {
        return kafka.restoreEnumerator(context, saved);
    }

    @Override
    public SimpleVersionedSerializer<KafkaPartitionSplit> getSplitSerializer() {
        return kafka.getSplitSerializer();
    }

    @Override
    public SimpleVersionedSerializer<KafkaSourceEnumState> getEnumeratorCheckpointSerializer() {
        return kafka.getEnumeratorCheckpointSerializer();
    }

    @Override
    public TypeInformation<Received<T>> getProducedType() {
        return kafka.getProducedType();
    }
}
