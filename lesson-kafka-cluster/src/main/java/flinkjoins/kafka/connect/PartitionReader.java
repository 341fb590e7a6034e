package flinkjoins.kafka.connect;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplitState;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Turns one partition's records into rows, and keeps that partition's offset and watermark. */
final class PartitionReader<T> extends KafkaPartitionSplitState implements WatermarkOutput {
    /** A result that is made from records of this size still stays below a broker's usual limit of 1 MB. */
    private static final int MOST_BYTES = 256_000;
    /** A row with a mistyped year would wait in the join for ever. */
    private static final long MOST_MILLIS_AHEAD = Duration.ofMinutes(5).toMillis();
    /** Clocks that are right still differ by a little. */
    private static final long CLOCK_ERROR_MILLIS = 1_000;

    private final DeserializationSchema<T> format;
    private final TimestampAssigner<T> timestamps;
    private final WatermarkGenerator<T> generator;
    private long watermark;
    private long lastRowReadAt;
    private boolean lastRowWasAhead;

    PartitionReader(
            KafkaPartitionSplit split,
            DeserializationSchema<T> format,
            TimestampAssigner<T> timestamps,
            WatermarkGenerator<T> generator) {
        super(split);
        this.format = format;
        this.timestamps = timestamps;
        this.generator = generator;
        this.watermark = Partition.watermarkOf(split);
    }

    void read(ConsumerRecord<byte[], byte[]> record, SourceOutput<Received<T>> output) {
        setCurrentOffset(record.offset() + 1);
        long now = System.currentTimeMillis();
        T row;
        long time;
        try {
            row = parse(record.value());
            time = timestamps.extractTimestamp(row, record.timestamp());
            if (time > Math.max(record.timestamp(), now) + MOST_MILLIS_AHEAD) {
                throw new IOException("its time, " + Instant.ofEpochMilli(time) + ", is in the future");
            }
        } catch (IOException | RuntimeException | StackOverflowError e) {
            // If this were thrown, the job would restart, and meet the same record again.
            String reason = "bad record in %s, partition %s, offset %s: %s"
                    .formatted(record.topic(), record.partition(), record.offset(), e.getMessage());
            output.collect(new Received<>(null, new DeadLetter(reason, record.value())));
            return;
        }
        lastRowReadAt = now;
        moveWatermark(row, time, record.timestamp() < 0 ? now : Math.min(record.timestamp(), now));
        output.collect(new Received<>(row, null), time);
    }

    private T parse(byte[] value) throws IOException {
        if (value != null && value.length > MOST_BYTES) {
            throw new IOException("it is longer than " + MOST_BYTES + " bytes");
        }
        T row = value == null ? null : format.deserialize(value);
        if (row == null) {
            throw new IOException("it has no value");
        }
        return row;
    }

    /**
     * A row moves the watermark no further than to the time when the row was written. One row that is ahead of that time
     * is a slip, and moves nothing. Several in a row come from a fast clock, and must not stop the job.
     */
    private void moveWatermark(T row, long time, long written) {
        boolean ahead = time > written + CLOCK_ERROR_MILLIS;
        if (!ahead || lastRowWasAhead) {
            generator.onEvent(row, Math.min(time, written), this);
        }
        lastRowWasAhead = ahead;
    }

    /** Whether every record before {@code end} has been read, and for a while none of them was a row. */
    boolean isQuiet(long end, Duration idleAfter) {
        return getCurrentOffset() >= end && System.currentTimeMillis() - lastRowReadAt >= idleAfter.toMillis();
    }

    @Override
    public Partition toKafkaPartitionSplit() {
        generator.onPeriodicEmit(this);
        return new Partition(super.toKafkaPartitionSplit(), watermark);
    }

    @Override
    public void emitWatermark(Watermark next) {
        watermark = Math.max(watermark, next.getTimestamp());
    }

    @Override
    public void markIdle() {}

    @Override
    public void markActive() {}
}
