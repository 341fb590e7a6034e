package flinkjoins.joins;

import java.io.IOException;
import java.util.Arrays;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** The routine part of a serializer that is built on the serializers of the user's rows. */
abstract class StateSerializer<T> extends TypeSerializer<T> {
    private static final long serialVersionUID = 1L;

    /** Written into every snapshot. A new format needs a new number, and must go on reading the old ones. */
    static final int FORMAT_VERSION = 1;

    abstract TypeSerializer<?>[] nested();

    @Override
    public boolean isImmutableType() {
        return false;
    }

    @Override
    public int getLength() {
        return -1;
    }

    @Override
    public T copy(T from, T reuse) {
        return copy(from);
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
