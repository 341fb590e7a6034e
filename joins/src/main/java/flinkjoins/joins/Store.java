package flinkjoins.joins;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.jspecify.annotations.Nullable;

/** One subtask's rows: its key groups, the memory that they share, and their way into and out of a checkpoint. */
final class Store<L, R> {
    private static final int ROWS_MERGED_PER_STEP = 4;

    private static final ValueStateDescriptor<byte[]> DIRECTORY =
            new ValueStateDescriptor<>("directory", BytePrimitiveArraySerializer.INSTANCE);

    final RowCodec<L> lefts;
    final RowCodec<R> rights;
    final Pages pages;
    final Memory memory;

    /** The key groups that have had rows since the last checkpoint, or had some then. */
    final List<KeyGroup<L, R>> groups = new ArrayList<>();

    private final KeyedStateBackend<Object> backend;
    private final TypeSerializer<Object> keys;
    private final RowCodec<Long> times;
    private final KeyGroups own;
    private final List<@Nullable KeyGroup<L, R>> byIndex;
    private int nextToFlush;

    Store(
            KeyedStateBackend<Object> backend,
            KeyGroups own,
            TypeSerializer<L> left,
            TypeSerializer<R> right,
            Memory memory,
            boolean objectReuse)
            throws Exception {
        this.backend = backend;
        this.own = own;
        this.memory = memory;
        keys = backend.getKeySerializer().duplicate();
        pages = new Pages(backend, memory);
        lefts = new RowCodec<>(keys, left, memory, objectReuse);
        rights = new RowCodec<>(keys, right, memory, objectReuse);
        times = new RowCodec<>(keys, LongSerializer.INSTANCE, memory, objectReuse);
        byIndex = new ArrayList<>(Collections.nCopies(own.size(), null));
    }

    KeyGroup<L, R> groupOf(Object key) throws IOException {
        int index = own.groupOf(key);
        KeyGroup<L, R> group = byIndex.get(index - own.first());
        if (group == null) {
            group = new KeyGroup<>(index, Keys.copy(key, keys), pages, lefts, rights, times);
            byIndex.set(index - own.first(), group);
            groups.add(group);
        }
        return group;
    }

    /** Ends a piece of work on a group. Rows that have been handed out must not be used after this. */
    void tidy(KeyGroup<L, R> used) throws IOException {
        // All groups fill at the same pace. If they merged their runs at the same moment too, the join would stall.
        memory.mergeDebt = Math.max(0, memory.mergeDebt - ROWS_MERGED_PER_STEP);
        used.tidy();
        // Taking the groups in turn, and passing over the small ones, writes runs of about twice the average buffer.
        while (memory.buffered > memory.bufferLimit) {
            nextToFlush = (nextToFlush + 1) % groups.size();
            KeyGroup<L, R> group = groups.get(nextToFlush);
            if (group.bufferedBytes() * groups.size() >= memory.buffered) {
                group.flush();
            }
        }
    }

    /** Brings Flink's state up to date. A group without rows leaves nothing there. */
    void save() throws Exception {
        for (KeyGroup<L, R> group : groups) {
            if (group.isEmpty()) {
                // Even an empty buffer has an index to give back.
                group.flush();
                directory(group.anchor).clear();
                byIndex.set(group.index - own.first(), null);
            } else if (group.changed) {
                group.changed = false;
                byte[] directory = group.save();
                directory(group.anchor).update(directory);
            }
        }
        groups.removeIf(KeyGroup::isEmpty);
        if (pages.flushes != null) {
            pages.flushes.checkpoint();
        }
        memory.tare();
    }

    void restore() throws Exception {
        // Flink lists the keys of a state only once it has been asked for.
        backend.getOrCreateKeyedState(VoidNamespaceSerializer.INSTANCE, DIRECTORY);
        List<Object> anchors;
        try (Stream<Object> found = backend.getKeys(DIRECTORY.getName(), VoidNamespace.INSTANCE)) {
            anchors = found.toList();
        }
        for (Object anchor : anchors) {
            byte[] directory = own.has(anchor) ? directory(anchor).value() : null;
            Keys.checkHashIsAsSaved(directory != null, anchor);
            groupOf(anchor).restore(requireNonNull(directory));
            tidy(groupOf(anchor));
        }
    }

    private ValueState<byte[]> directory(Object anchor) throws Exception {
        backend.setCurrentKey(anchor);
        return backend.getPartitionedState(VoidNamespace.INSTANCE, VoidNamespaceSerializer.INSTANCE, DIRECTORY);
    }
}
