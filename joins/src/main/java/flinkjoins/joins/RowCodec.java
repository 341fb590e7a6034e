package flinkjoins.joins;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** Turns one side's rows into bytes and back, decides which to keep as objects, and counts the rows held. */
final class RowCodec<T> {
    private static final int ROWS_PER_SAMPLE = 128;
    private static final int SMALL_SIDE_BYTES = 1 << 20;

    final Memory memory;

    /** Whether a row may stay as the objects that it arrived as. */
    final boolean keepsObjects;

    /** The rows held, and the bytes that they take serialized. Read by the metrics. */
    long rows;

    long bytes;

    /** Of the {@link #sample}. */
    int averageLength;

    private final TypeSerializer<Object> keys;
    private final TypeSerializer<T> values;
    private final DataOutputSerializer out = new DataOutputSerializer(256);

    private long estimated;
    private long sampledBytes;

    RowCodec(TypeSerializer<Object> keys, TypeSerializer<T> values, Memory memory, boolean objectReuse) {
        this.keys = keys;
        this.values = values;
        this.memory = memory;
        // With object reuse, Flink may fill the same object with the next row.
        this.keepsObjects = !objectReuse;
    }

    /** Whether a checkpoint could serialize all of this side's rows without a long pause. */
    boolean isSmall() {
        return bytes <= SMALL_SIDE_BYTES;
    }

    /** {@link #serialize Serializes} a few of the rows that are given here, to learn their length. Null for the others. */
    @Nullable
    DataOutputSerializer sample(Row<T> row) throws IOException {
        if (estimated++ % ROWS_PER_SAMPLE != 0) {
            return null;
        }
        sampledBytes += serialize(row).length();
        averageLength = (int) (sampledBytes / (1 + estimated / ROWS_PER_SAMPLE));
        return out;
    }

    /** The row's key and value, in a buffer that the next call uses again. */
    DataOutputSerializer serialize(Row<T> row) throws IOException {
        out.clear();
        write(row, out);
        return out;
    }

    void write(Row<T> row, DataOutputView to) throws IOException {
        if (row.bytes != null) {
            to.write(row.bytes, row.offset, row.length);
        } else {
            keys.serialize(row.key, to);
            values.serialize(row.value, to);
        }
    }

    /** Also finds where the row's value begins. */
    Object decodeKey(Row<T> row) {
        DataInputDeserializer in = new DataInputDeserializer(requireNonNull(row.bytes), row.offset, row.length);
        Object key = read(keys, in);
        row.keyLength = in.getPosition() - row.offset;
        return key;
    }

    /** Decodes the value of a row whose key has been decoded. A row that is read often is kept, if there is room. */
    T decodeValue(Row<T> row) {
        if (!row.isReadOften() || memory.decoded >= memory.decodedLimit) {
            return decodeWith(values, row);
        }
        memory.tare();
        row.key = decodeKey(row);
        T value = decodeWith(values, row);
        long weight = memory.weigh();
        if (memory.reserve(weight)) {
            row.keep(weight);
        }
        return value;
    }

    /** The same without keeping, for a serializer that may be of an earlier version of the row's class. */
    T decodeWith(TypeSerializer<T> serializer, Row<T> row) {
        return read(
                serializer,
                new DataInputDeserializer(
                        requireNonNull(row.bytes), row.offset + row.keyLength, row.length - row.keyLength));
    }

    private static <V> V read(TypeSerializer<V> serializer, DataInputDeserializer in) {
        try {
            return serializer.deserialize(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
