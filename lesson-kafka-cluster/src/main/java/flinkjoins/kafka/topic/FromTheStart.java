package flinkjoins.kafka.topic;

import java.util.Collection;
import java.util.Map;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.kafka.common.TopicPartition;

/**
 * Starts a new job at each partition's first record. If Kafka has deleted records that a restored job has yet to read,
 * the job fails, where {@link OffsetsInitializer#earliest} would pass over the gap in silence.
 */
public final class FromTheStart implements OffsetsInitializer {
    private static final long serialVersionUID = 1L;

    @Override
    public Map<TopicPartition, Long> getPartitionOffsets(
            Collection<TopicPartition> partitions, PartitionOffsetsRetriever offsets) {
        return OffsetsInitializer.earliest().getPartitionOffsets(partitions, offsets);
    }

    @Override
    @SuppressWarnings("deprecation") // The connector's interface asks for this type.
    public org.apache.kafka.clients.consumer.OffsetResetStrategy getAutoOffsetResetStrategy() {
        return org.apache.kafka.clients.consumer.OffsetResetStrategy.NONE;
    }
}
