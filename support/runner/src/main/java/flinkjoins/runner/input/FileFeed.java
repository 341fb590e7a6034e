package flinkjoins.runner.input;

import flinkjoins.rows.RowReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.jspecify.annotations.Nullable;

/** A file's rows. It can sort them by time, holding only the rows within the file's disorder; equal times keep their order. */
final class FileFeed<T> extends Feed<T> {
    private final RowReader<T> reader;
    private final LessonInput<T> input;
    private final TypeSerializer<T> serializer;
    private final long disorderToSort;
    private final Backlog held = new Backlog();
    private final DataOutputSerializer buffer = new DataOutputSerializer(256);
    private long position;
    private long safe = Long.MIN_VALUE;

    FileFeed(RowReader<T> reader, LessonInput<T> input, long disorderToSort) {
        this.reader = reader;
        this.input = input;
        this.serializer = input.type().createSerializer(new SerializerConfigImpl());
        this.disorderToSort = disorderToSort;
    }

    @Override
    public @Nullable T next() {
        try {
            T row = disorderToSort == 0 ? reader.next() : earliest();
            ended = row == null;
            return row;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private @Nullable T earliest() throws IOException {
        byte[] first = held.poll(safe);
        for (; first == null && safe != Long.MAX_VALUE; first = held.poll(safe)) {
            T row = reader.next();
            safe = row == null ? Long.MAX_VALUE : Math.max(safe, input.timeOf(row) - disorderToSort);
            if (row != null) {
                buffer.clear();
                buffer.writeLong(position++);
                serializer.serialize(row, buffer);
                held.add(input.timeOf(row), buffer.getCopyOfBuffer());
            }
        }
        return first == null
                ? null
                : serializer.deserialize(new DataInputDeserializer(first, Long.BYTES, first.length - Long.BYTES));
    }

    @Override
    public void close() {
        held.close();
        reader.close();
    }
}
