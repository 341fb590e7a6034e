package flinkjoins.joins;

import static org.apache.flink.util.Preconditions.checkState;

import java.util.Arrays;
import java.util.Iterator;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.jspecify.annotations.Nullable;

/**
 * What a savepoint says about a join's state as a whole: its format, the join's settings, and the serializers that
 * wrote the rows. Flink sees the pages as plain bytes, so it is up to the join to notice that a row's class has changed.
 */
final class StateHeader<L, R> {
    /** A new format needs a new number, and must go on reading the old ones. */
    private static final int FORMAT = 3;

    /** The serializer for one side's rows, and the one to read the restored rows with if they must be migrated. */
    record Side<T>(TypeSerializer<T> serializer, @Nullable TypeSerializer<T> earlier) {}

    final Side<L> left;
    final Side<R> right;
    final boolean isFormat1;
    final boolean settingsChanged;

    private final ListState<byte[]> state;
    private final String settings;

    /** Reads the header, if there is one, and refuses state that is not this kind of join's. */
    StateHeader(
            JoinSpec spec,
            OperatorStateStore store,
            boolean hasKeyedState,
            TypeSerializer<L> lefts,
            TypeSerializer<R> rights,
            ClassLoader loader)
            throws Exception {
        JoinKind kind = JoinKind.of(spec);
        boolean restored = store.getRegisteredStateNames().contains(kind.watermarksName());
        if (!restored) {
            refuseOtherState(kind, store, hasKeyedState);
        }
        settings = spec.toString();
        state = store.getUnionListState(new ListStateDescriptor<>("header", BytePrimitiveArraySerializer.INSTANCE));
        Iterator<byte[]> saved = state.get().iterator();
        isFormat1 = restored && !saved.hasNext();
        if (saved.hasNext()) {
            DataInputView in = new DataInputDeserializer(saved.next());
            int format = in.readInt();
            checkState(format <= FORMAT, "The join's state is in format %s, which needs a newer library", format);
            settingsChanged = !in.readUTF().equals(settings);
            left = resolve("left", lefts, TypeSerializerSnapshot.readVersionedSnapshot(in, loader));
            right = resolve("right", rights, TypeSerializerSnapshot.readVersionedSnapshot(in, loader));
        } else {
            settingsChanged = false;
            left = new Side<>(lefts, null);
            right = new Side<>(rights, null);
        }
    }

    private static void refuseOtherState(JoinKind kind, OperatorStateStore store, boolean hasKeyedState) {
        String other = Arrays.stream(JoinKind.values())
                .filter(each -> store.getRegisteredStateNames().contains(each.watermarksName()))
                .map(each -> "another kind of join (" + each.title + ")")
                .findAny()
                .orElse(hasKeyedState ? "another operator, such as Flink's own intervalJoin" : null);
        checkState(
                other == null,
                "%s: the state under this uid was saved by %s, and its rows would be lost. Stop the earlier job with"
                        + " --drain so that it emits them. Then give this join a new uid, and start with"
                        + " --allowNonRestoredState.",
                kind.title,
                other);
    }

    private static <T> Side<T> resolve(String side, TypeSerializer<T> now, TypeSerializerSnapshot<T> saved) {
        TypeSerializerSchemaCompatibility<T> fit = now.snapshotConfiguration().resolveSchemaCompatibility(saved);
        checkState(
                !fit.isIncompatible(),
                "The type of the %s rows has changed in a way that Flink's serializer cannot migrate. A POJO or record"
                        + " may gain or lose fields, but must keep its class name and the types of its other fields.",
                side);
        return new Side<>(
                fit.isCompatibleWithReconfiguredSerializer() ? fit.getReconfiguredSerializer() : now,
                fit.isCompatibleAfterMigration() ? saved.restoreSerializer() : null);
    }

    /** Every subtask gets all headers on a restore, so only the first subtask writes one. */
    void save(KeyGroups own) throws Exception {
        state.clear();
        if (own.first() == 0) {
            DataOutputSerializer out = new DataOutputSerializer(1024);
            out.writeInt(FORMAT);
            out.writeUTF(settings);
            TypeSerializerSnapshot.writeVersionedSnapshot(out, left.serializer().snapshotConfiguration());
            TypeSerializerSnapshot.writeVersionedSnapshot(
                    out, right.serializer().snapshotConfiguration());
            state.add(out.getCopyOfBuffer());
        }
    }
}
