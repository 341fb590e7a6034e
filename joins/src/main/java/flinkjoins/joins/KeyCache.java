package flinkjoins.joins;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.jspecify.annotations.Nullable;

/**
 * Holds the keys in use as plain objects, with alarms in place of Flink's timers. Before a checkpoint, and when its
 * budget is spent, it moves them all to Flink's state with one timer each. A row that comes and goes between two
 * flushes never reaches the back end.
 *
 * <p>A flush keeps no reference to what it wrote. The heap back end snapshots those very objects in another thread, and
 * protects them only by copying what is read from it again.
 */
final class KeyCache<K, L, R> {

    /** A slot with a small key, its map entry, and a state without rows. */
    private static final int SLOT_BYTES = 320;

    /** A key in the cache. */
    static final class Slot<K, L, R> extends Alarms.Alarm {
        final KeyState<L, R> state;
        private final K key;
        private final boolean stored;
        private long due = KeyState.NO_TIMER;

        private Slot(K key, KeyState<L, R> state, boolean stored) {
            this.key = key;
            this.state = state;
            this.stored = stored;
        }
    }

    private final Map<K, Slot<K, L, R>> slots = new LinkedHashMap<>();
    private final Alarms<Slot<K, L, R>> alarms = new Alarms<>();
    private final KeyedStateBackend<K> backend;
    private final ValueState<KeyState<L, R>> states;
    private final InternalTimerService<VoidNamespace> timers;
    private final PageStore<L> leftPages;
    private final PageStore<R> rightPages;
    private final Budget budget;

    KeyCache(
            KeyedStateBackend<K> backend,
            ValueState<KeyState<L, R>> states,
            InternalTimerService<VoidNamespace> timers,
            PageStore<L> leftPages,
            PageStore<R> rightPages,
            Budget budget) {
        this.backend = backend;
        this.states = states;
        this.timers = timers;
        this.leftPages = leftPages;
        this.rightPages = rightPages;
        this.budget = budget;
    }

    /** The slot of Flink's current key, to be {@link #release released} after use. */
    Slot<K, L, R> current() throws Exception {
        K key = backend.getCurrentKey();
        Slot<K, L, R> slot = slots.get(key);
        if (slot == null) {
            KeyState<L, R> stored = states.value();
            // The key may be part of a row that Flink reuses.
            K copy = backend.getKeySerializer().copy(key);
            slot = new Slot<>(copy, stored == null ? new KeyState<>() : stored, stored != null);
            slot.state.hold(leftPages, rightPages);
            slots.put(copy, slot);
            budget.add(SLOT_BYTES);
        }
        return slot;
    }

    /** A slot that is due by {@code time}, if any, with its key made Flink's current key. */
    @Nullable
    Slot<K, L, R> nextDue(long time) {
        Slot<K, L, R> slot = alarms.poll(time);
        if (slot != null) {
            backend.setCurrentKey(slot.key);
        }
        return slot;
    }

    /** Ends the use of the current key's slot, and wakes it when it is due. Forgets the key if it has no rows. */
    void release(Slot<K, L, R> slot, long due) throws Exception {
        if (slot.state.isEmpty()) {
            setAlarm(slot, KeyState.NO_TIMER);
            slots.remove(slot.key);
            budget.add(-SLOT_BYTES);
            if (slot.stored) {
                moveTimer(slot);
                states.clear();
            }
        } else if (due != slot.due) {
            setAlarm(slot, due);
        }
        if (budget.isSpent()) {
            flush();
        }
    }

    void flush() throws Exception {
        for (Slot<K, L, R> slot : slots.values()) {
            backend.setCurrentKey(slot.key);
            slot.state.unload(leftPages, rightPages);
            moveTimer(slot);
            states.update(slot.state);
            budget.add(-SLOT_BYTES);
        }
        slots.clear();
        alarms.clear();
    }

    private void setAlarm(Slot<K, L, R> slot, long due) {
        slot.due = due;
        if (due == KeyState.NO_TIMER) {
            alarms.cancel(slot);
        } else {
            alarms.set(slot, due);
        }
    }

    private void moveTimer(Slot<K, L, R> slot) {
        if (slot.state.timer != slot.due) {
            if (slot.state.timer != KeyState.NO_TIMER) {
                timers.deleteEventTimeTimer(VoidNamespace.INSTANCE, slot.state.timer);
            }
            if (slot.due != KeyState.NO_TIMER) {
                timers.registerEventTimeTimer(VoidNamespace.INSTANCE, slot.due);
            }
            slot.state.timer = slot.due;
        }
    }
}
