package flinkjoins.joins;

import java.util.Arrays;
import java.util.List;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.array.LongPrimitiveArraySerializer;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.StateInitializationContext;

/**
 * How far time had come before a restore. Flink starts watermarks afresh, which would let in a row whose partners are
 * gone. Subtasks can be at different times when they are saved, so each key group takes its own along when rescaled.
 */
final class SavedWatermarks {

    /** An array for each subtask: its first key group, then the time of each of its key groups. */
    private final ListState<long[]> state;

    private final int keyGroups;
    private final KeyGroupRange own;
    private final long[] times;
    private final long latest;

    SavedWatermarks(String name, StateInitializationContext context, TaskInfo task) throws Exception {
        state = context.getOperatorStateStore()
                .getUnionListState(new ListStateDescriptor<>(name, LongPrimitiveArraySerializer.INSTANCE));
        keyGroups = task.getMaxNumberOfParallelSubtasks();
        own = KeyGroupRangeAssignment.computeKeyGroupRangeForOperatorIndex(
                keyGroups, task.getNumberOfParallelSubtasks(), task.getIndexOfThisSubtask());
        times = new long[own.getNumberOfKeyGroups()];
        Arrays.fill(times, Long.MIN_VALUE);
        for (long[] saved : state.get()) {
            for (int i = 1; i < saved.length; i++) {
                int group = (int) saved[0] + i - 1;
                if (own.contains(group)) {
                    times[group - own.getStartKeyGroup()] = saved[i];
                }
            }
        }
        latest = Arrays.stream(times).max().orElseThrow();
    }

    boolean hadPassed(long time, Object key) {
        return time <= latest
                && time <= times[KeyGroupRangeAssignment.assignToKeyGroup(key, keyGroups) - own.getStartKeyGroup()];
    }

    void save(long complete) throws Exception {
        long[] saved = new long[1 + times.length];
        saved[0] = own.getStartKeyGroup();
        for (int i = 0; i < times.length; i++) {
            saved[1 + i] = Math.max(times[i], complete);
        }
        state.update(List.of(saved));
    }
}
