package flinkjoins.runner.input;

import flinkjoins.rows.RowReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.jspecify.annotations.Nullable;

/** Sorts a file's rows by time, holding only the rows within the file's disorder. Equal times keep their order. */
final class InTimeOrder<T> {
    private final RowReader<T> reader;
    private final LessonInput<T> input;
    private final TypeSerializer<T> serializer;
    private final long disorder;
    private final Backlog held;
    private final DataOutputSerializer buffer = new DataOutputSerializer(256);
    private long position;
    private long newest = Long.MIN_VALUE;
    private long safe = Long.MIN_VALUE;

    InTimeOrder(RowReader<T> reader, LessonInput<T> input, long disorder, Backlog held) {
        this.reader = reader;
        this.input = input;
        this.serializer = input.type().createSerializer(new SerializerConfigImpl());
        this.disorder = disorder;
        this.held = held;
    }

    @Nullable
    T next() {
        try {
            byte[] first = held.poll(safe);
            while (first == null && safe != Long.MAX_VALUE) {
                readRow();
                first = held.poll(safe);
            }
            return first == null
                    ? null
                    : serializer.deserialize(new DataInputDeserializer(first, Long.BYTES, first.length - Long.BYTES));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void readRow() throws IOException {
        T row = reader.next();
        if (row == null) {
            safe = Long.MAX_VALUE;
            return;
        }
        newest = Math.max(newest, input.timeOf(row));
        safe = newest - disorder;
        buffer.clear();
        buffer.writeLong(position++);
        serializer.serialize(row, buffer);
        held.add(input.timeOf(row), buffer.getCopyOfBuffer());
    }
}
