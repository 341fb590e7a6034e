package flinkjoins.joins;

import java.util.Arrays;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeutils.base.array.LongPrimitiveArraySerializer;

/**
 * How far time had come before a restore. Flink starts watermarks afresh, which would let in a row whose partners are
 * gone. Subtasks can be at different times when they are saved, so each key group takes its own along when rescaled.
 *
 * <p>A time that is ahead of the clock comes from a wrong timestamp or from {@code stop --drain}. It would make every
 * real row late, so it is neither saved nor honoured.
 */
final class SavedWatermarks {
    /** An array for each subtask: its first key group, then the time of each of its key groups. */
    private final ListState<long[]> state;

    private final KeyGroups own;
    private final long[] times;

    SavedWatermarks(String name, OperatorStateStore store, KeyGroups own, boolean forget) throws Exception {
        this.own = own;
        state = store.getUnionListState(new ListStateDescriptor<>(name, LongPrimitiveArraySerializer.INSTANCE));
        times = new long[own.size()];
        Arrays.fill(times, Long.MIN_VALUE);
        for (long[] saved : state.get()) {
            for (int i = 1; i < saved.length && !forget; i++) {
                int group = (int) saved[0] + i - 1;
                if (own.hasGroup(group)) {
                    times[group - own.first()] = unlessInTheFuture(saved[i]);
                }
            }
        }
    }

    /** The time up to which the group was complete, or the start of time. */
    long of(KeyGroup<?, ?> group) {
        return times[group.index - own.first()];
    }

    void save(long complete) throws Exception {
        long[] saved = new long[1 + times.length];
        saved[0] = own.first();
        for (int i = 0; i < times.length; i++) {
            saved[1 + i] = unlessInTheFuture(Math.max(times[i], complete));
        }
        state.update(List.of(saved));
    }

    private static long unlessInTheFuture(long time) {
        return time > System.currentTimeMillis() ? Long.MIN_VALUE : time;
    }
}
