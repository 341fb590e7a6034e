package flinkjoins.joins;

import flinkjoins.joins.Page.Row;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.CompositeTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** Writes a key's state as each side's root page and last page id, the version in force if any, and the timer. */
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
        left.serialize(state.left.root, out);
        out.writeLong(state.left.lastPageId);
        right.serialize(state.right.root, out);
        out.writeLong(state.right.lastPageId);
        out.writeBoolean(state.inForce != null);
        if (state.inForce != null) {
            right.writeEntry(state.inForce, out);
        }
        out.writeLong(state.timer);
    }

    @Override
    public KeyState<L, R> deserialize(DataInputView in) throws IOException {
        return new KeyState<>(
                new Timeline<>(left.deserialize(in), in.readLong()),
                new Timeline<>(right.deserialize(in), in.readLong()),
                in.readBoolean() ? (Row<R>) right.readEntry(in) : null,
                in.readLong());
    }

    @Override
    public KeyState<L, R> copy(KeyState<L, R> from) {
        return new KeyState<>(
                new Timeline<>(from.left.root.copy(), from.left.lastPageId),
                new Timeline<>(from.right.root.copy(), from.right.lastPageId),
                from.inForce,
                from.timer);
    }

    @Override
    public KeyState<L, R> createInstance() {
        return new KeyState<>();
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
