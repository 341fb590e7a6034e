package flinkjoins.joins;

import static java.util.Objects.requireNonNull;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** Turns one side's rows into bytes and back, decides which to keep as objects, and counts the rows held. */
final class RowCodec<T> {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** The row object that holds the key and the value, and its share of its page's array. */
    private static final int KEPT_ROW_BYTES = 256;

    private static final int ROWS_PER_SAMPLE = 128;

    final Memory memory;

    /** The rows held, and the bytes that they take serialized. Read by the metrics. */
    long rows;

    long bytes;

    private final TypeSerializer<Object> keys;
    private final TypeSerializer<T> values;
    private final boolean keepsObjects;
    private final DataInputDeserializer in = new DataInputDeserializer();
    private final DataOutputSerializer out = new DataOutputSerializer(256);

    /** A row's key is usually asked for first, and then its value, perhaps twice. {@link #in} waits at the value. */
    private @Nullable Row<T> lastRow;

    private @Nullable Object lastKey;
    private @Nullable T lastValue;

    private long admitted;
    private long sampledBytes;
    private int averageLength;

    RowCodec(TypeSerializer<Object> keys, TypeSerializer<T> values, Memory memory, boolean objectReuse) {
        this.keys = keys;
        this.values = values;
        this.memory = memory;
        // With object reuse, Flink may fill the same object with the next row.
        this.keepsObjects = memory.unlimited && !objectReuse;
    }

    /**
     * Readies a row for the buffer. Only bytes can be weighed, so under a limit the objects must go. Where they stay, a
     * row counts as the average of a sample, which is enough to bound the work that a checkpoint finds.
     */
    void admit(Row<T> row) throws IOException {
        if (!keepsObjects) {
            row.length = serialize(row);
            row.bytes = out.getCopyOfBuffer();
            row.key = null;
            row.value = null;
            return;
        }
        if (admitted++ % ROWS_PER_SAMPLE == 0) {
            sampledBytes += serialize(row);
            averageLength = (int) (sampledBytes / (1 + admitted / ROWS_PER_SAMPLE));
        }
        row.length = averageLength;
    }

    private int serialize(Row<T> row) throws IOException {
        out.clear();
        write(row, out);
        return out.length();
    }

    void write(Row<T> row, DataOutputView to) throws IOException {
        if (row.bytes != null) {
            to.write(row.bytes, row.offset, row.length);
        } else {
            keys.serialize(row.key, to);
            values.serialize(row.value, to);
        }
    }

    Object decodeKey(Row<T> row) {
        if (!row.equals(lastRow) || lastKey == null) {
            in.setBuffer(requireNonNull(row.bytes), row.offset, row.length);
            lastRow = row;
            lastValue = null;
            lastKey = read(keys);
        }
        return lastKey;
    }

    /** The objects of a row that is read often are kept, if there is room. */
    T decodeValue(Row<T> row) {
        if (row.equals(lastRow) && lastValue != null) {
            return lastValue;
        }
        boolean keep = row.isReadOften() && memory.decoded < memory.decodedLimit;
        boolean weigh = keep && !memory.unlimited;
        // The objects can be many times the size of their bytes, but not larger than what decoding them allocates.
        long before = weigh ? THREADS.getCurrentThreadAllocatedBytes() : 0;
        lastRow = weigh ? null : lastRow;
        Object key = decodeKey(row);
        T value = read(values);
        long weight =
                weigh ? Math.max(THREADS.getCurrentThreadAllocatedBytes() - before, row.length) + KEPT_ROW_BYTES : 0;
        if (keep && weight <= Math.min(memory.decodedLimit - memory.decoded, Integer.MAX_VALUE)) {
            row.key = key;
            row.value = value;
            row.keep((int) weight);
            memory.decoded += weight;
        }
        lastValue = value;
        return value;
    }

    /** Gives back the weight of objects that were kept. */
    void release(long weight) {
        memory.decoded -= weight;
    }

    /** Decodes a row that was written for an earlier version of its class. */
    T decodeWith(TypeSerializer<T> earlier, Row<T> row) {
        row.load();
        decodeKey(row);
        return read(earlier);
    }

    private <V> V read(TypeSerializer<V> serializer) {
        try {
            return serializer.deserialize(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
