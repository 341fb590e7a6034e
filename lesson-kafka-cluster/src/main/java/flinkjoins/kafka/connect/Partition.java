package flinkjoins.kafka.connect;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplitSerializer;

/**
 * A partition's next offset, and its watermark. Flink itself saves no watermarks, so after a restore the join would wait
 * for each topic's next row, which may be an hour away.
 */
final class Partition extends KafkaPartitionSplit {
    final long watermark;

    Partition(KafkaPartitionSplit split, long watermark) {
        super(
                split.getTopicPartition(),
                split.getStartingOffset(),
                split.getStoppingOffset().orElse(NO_STOPPING_OFFSET));
        this.watermark = watermark;
    }

    static long watermarkOf(KafkaPartitionSplit split) {
        return split instanceof Partition partition ? partition.watermark : Long.MIN_VALUE;
    }

    /** Writes the stock bytes and then the watermark. It also reads what the stock source saved. */
    static final class Serializer extends KafkaPartitionSplitSerializer {
        private static final int WITH_WATERMARK = 1_000;

        @Override
        public int getVersion() {
            return WITH_WATERMARK + super.getVersion();
        }

        @Override
        public byte[] serialize(KafkaPartitionSplit split) throws IOException {
            byte[] stock = super.serialize(split);
            return ByteBuffer.allocate(stock.length + Long.BYTES)
                    .put(stock)
                    .putLong(watermarkOf(split))
                    .array();
        }

        @Override
        public KafkaPartitionSplit deserialize(int version, byte[] bytes) throws IOException {
            KafkaPartitionSplit split = super.deserialize(version % WITH_WATERMARK, bytes);
            return version < WITH_WATERMARK
                    ? split
                    : new Partition(split, ByteBuffer.wrap(bytes).getLong(bytes.length - Long.BYTES));
        }
    }
}
