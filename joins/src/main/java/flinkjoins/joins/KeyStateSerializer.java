package flinkjoins.joins;

import flinkjoins.joins.Format1.Entry;
import flinkjoins.joins.Format1.KeyState;
import flinkjoins.joins.Format1.Root;
import java.io.IOException;
import java.util.List;
import org.apache.flink.api.common.typeutils.CompositeTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** Format 1: a key's state is each side's root (and last page id, if it has pages), any version in force, and the timer. */
final class KeyStateSerializer<L, R> extends StateSerializer<KeyState<L, R>> {
    private static final long serialVersionUID = 1L;

    private final PageSerializer<L> left;
    private final PageSerializer<R> right;

    KeyStateSerializer(TypeSerializer<L> leftRows, TypeSerializer<R> rightRows) {
        left = new PageSerializer<>(leftRows);
        right = new PageSerializer<>(rightRows);
    }

    @Override
    public void serialize(KeyState<L, R> state, DataOutputView out) throws IOException {
        write(state.left(), left, out);
        write(state.right(), right, out);
        out.writeBoolean(state.inForce() != null);
        if (state.inForce() != null) {
            right.writeEntry(state.inForce(), out);
        }
        out.writeLong(state.timer());
    }

    @Override
    public KeyState<L, R> deserialize(DataInputView in) throws IOException {
        return new KeyState<>(
                read(left, in), read(right, in), in.readBoolean() ? right.readEntry(in) : null, in.readLong());
    }

    private static <T> void write(Root<T> root, PageSerializer<T> pages, DataOutputView out) throws IOException {
        pages.serialize(root.entries(), out);
        if (hasLinks(root.entries())) {
            out.writeLong(root.lastPage());
        }
    }

    private static <T> Root<T> read(PageSerializer<T> pages, DataInputView in) throws IOException {
        List<Entry<T>> entries = pages.deserialize(in);
        return new Root<>(entries, hasLinks(entries) ? in.readLong() : 0);
    }

    private static boolean hasLinks(List<? extends Entry<?>> entries) {
        return !entries.isEmpty() && entries.get(0).value() == null;
    }

    @Override
    public TypeSerializer<KeyState<L, R>> duplicate() {
        return new KeyStateSerializer<>(left.rows.duplicate(), right.rows.duplicate());
    }

    @Override
    TypeSerializer<?>[] nested() {
        return new TypeSerializer<?>[] {left.rows, right.rows};
    }

    @Override
    public TypeSerializerSnapshot<KeyState<L, R>> snapshotConfiguration() {
        return new Snapshot<>(this);
    }

    /** Savepoints name this class, so it must not be moved or renamed. */
    public static final class Snapshot<L, R>
            extends CompositeTypeSerializerSnapshot<KeyState<L, R>, KeyStateSerializer<L, R>> {

        public Snapshot() {}

        Snapshot(KeyStateSerializer<L, R> serializer) {
            super(serializer);
        }

        @Override
        protected int getCurrentOuterSnapshotVersion() {
            return FORMAT_VERSION;
        }

        @Override
        protected TypeSerializer<?>[] getNestedSerializers(KeyStateSerializer<L, R> serializer) {
            return serializer.nested();
        }

        @Override
        @SuppressWarnings("unchecked")
        protected KeyStateSerializer<L, R> createOuterSerializerWithNestedSerializers(TypeSerializer<?>[] nested) {
            return new KeyStateSerializer<>((TypeSerializer<L>) nested[0], (TypeSerializer<R>) nested[1]);
        }
    }
}
