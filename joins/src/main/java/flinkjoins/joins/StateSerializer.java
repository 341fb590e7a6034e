package flinkjoins.joins;

import java.io.IOException;
import java.util.Arrays;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** The routine part of the serializers of {@link Format1}. Flink needs them to open a savepoint of that format. */
abstract class StateSerializer<T> extends TypeSerializer<T> {
    private static final long serialVersionUID = 1L;

    static final int FORMAT_VERSION = 1;

    abstract TypeSerializer<?>[] nested();

    @Override
    public boolean isImmutableType() {
        return true;
    }

    @Override
    public int getLength() {
        return -1;
    }

    @Override
    public T createInstance() {
        throw new UnsupportedOperationException("Format 1 is only read");
    }

    @Override
    public T copy(T from) {
        return from;
    }

    @Override
    public T copy(T from, T reuse) {
        return from;
    }

    @Override
    public T deserialize(T reuse, DataInputView in) throws IOException {
        return deserialize(in);
    }

    @Override
    public void copy(DataInputView in, DataOutputView out) throws IOException {
        serialize(deserialize(in), out);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof StateSerializer<?> that
                && getClass() == that.getClass()
                && Arrays.equals(nested(), that.nested());
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(nested());
    }
}
