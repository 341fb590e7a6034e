package flinkjoins.joins;

import java.util.List;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.jspecify.annotations.Nullable;

/**
 * Moves state of format 1 into the store. That format had an entry for each key, with each side's rows as a B+ tree
 * whose root was in the entry and whose other pages were in a map, and one timer for each key.
 */
final class Format1 {
    static final long NO_TIMER = Long.MIN_VALUE;

    /** A row, or else the id of a page further down the tree. */
    record Entry<T>(long time, @Nullable T value, boolean matched, long page) {}

    /** The last page id is there only for a root that has pages below it. */
    record Root<T>(List<Entry<T>> entries, long lastPage) {}

    record KeyState<L, R>(
            Root<L> left, Root<R> right, @Nullable Entry<R> inForce, long timer) {}

    private Format1() {}

    static <L, R> void moveInto(
            Store<L, R> store,
            JoinKind kind,
            StateHeader<L, R> header,
            KeyedStateBackend<Object> backend,
            KeyedStateStore states,
            InternalTimerService<VoidNamespace> timers)
            throws Exception {
        TypeSerializer<L> lefts = header.left.serializer();
        TypeSerializer<R> rights = header.right.serializer();
        MapState<Long, List<Entry<L>>> leftPages = states.getMapState(pages(kind, "left", lefts));
        MapState<Long, List<Entry<R>>> rightPages = states.getMapState(pages(kind, "right", rights));
        ValueStateDescriptor<KeyState<L, R>> keys =
                new ValueStateDescriptor<>(kind.stateName + "-keys", new KeyStateSerializer<>(lefts, rights));
        states.getState(keys);
        backend.applyToAllKeys(VoidNamespace.INSTANCE, VoidNamespaceSerializer.INSTANCE, keys, (key, state) -> {
            KeyState<L, R> saved = state.value();
            Keys.checkHashIsAsSaved(saved != null, key);
            state.clear();
            if (saved.timer() != NO_TIMER) {
                timers.deleteEventTimeTimer(VoidNamespace.INSTANCE, saved.timer());
            }
            KeyGroup<L, R> group = store.groupOf(key);
            Mover<L, R> mover = new Mover<>(store, group, key, backend);
            mover.move(saved.left().entries(), leftPages, group.left);
            mover.move(saved.inForce() == null ? List.of() : List.of(saved.inForce()), rightPages, group.right);
            mover.move(saved.right().entries(), rightPages, group.right);
        });
    }

    private static <T> MapStateDescriptor<Long, List<Entry<T>>> pages(
            JoinKind kind, String side, TypeSerializer<T> rows) {
        return new MapStateDescriptor<>(
                kind.stateName + "-" + side + "-pages", LongSerializer.INSTANCE, new PageSerializer<>(rows));
    }

    private record Mover<L, R>(Store<L, R> store, KeyGroup<L, R> group, Object key, KeyedStateBackend<Object> backend) {

        <T> void move(List<Entry<T>> entries, MapState<Long, List<Entry<T>>> pages, Table<T> table) throws Exception {
            for (Entry<T> entry : entries) {
                if (entry.value() == null) {
                    backend.setCurrentKey(key);
                    List<Entry<T>> below = pages.get(entry.page());
                    pages.remove(entry.page());
                    move(below, pages, table);
                } else {
                    Row<T> row = table.newRow(key, entry.time(), entry.value());
                    if (entry.matched()) {
                        row.mark();
                    }
                    table.add(row);
                    store.tidy(group);
                }
            }
        }
    }
}
