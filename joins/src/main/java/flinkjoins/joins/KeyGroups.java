package flinkjoins.joins;

import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;

/** The {@code size} key groups from {@code first} that are this subtask's, out of the job's {@code total}. */
record KeyGroups(int first, int size, int total) {

    static KeyGroups of(TaskInfo task) {
        int total = task.getMaxNumberOfParallelSubtasks();
        KeyGroupRange range = KeyGroupRangeAssignment.computeKeyGroupRangeForOperatorIndex(
                total, task.getNumberOfParallelSubtasks(), task.getIndexOfThisSubtask());
        return new KeyGroups(range.getStartKeyGroup(), range.getNumberOfKeyGroups(), total);
    }

    int groupOf(Object key) {
        return KeyGroupRangeAssignment.assignToKeyGroup(key, total);
    }

    boolean has(Object key) {
        return hasGroup(groupOf(key));
    }

    boolean hasGroup(int group) {
        return first <= group && group < first + size;
    }
}
