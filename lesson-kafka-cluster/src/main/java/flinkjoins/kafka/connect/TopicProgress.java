package flinkjoins.kafka.connect;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.connector.source.RichSourceReaderContext;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.streaming.api.operators.StreamingRuntimeContext;

/**
 * How far one subtask, or all of them, have come in a topic.
 *
 * @param partitions how many partitions have a reader
 * @param unread how many of those have older records still to read
 */
record TopicProgress(long partitions, long unread, long newest, long settled) {

    /** Leaves this subtask's progress with the JobManager, and returns the progress of all the source's subtasks. */
    TopicProgress addToOthers(SourceReaderContext context) throws IOException {
        StreamingRuntimeContext subtask =
                (StreamingRuntimeContext) ((RichSourceReaderContext) context).getRuntimeContext();
        // Flink's own messages cannot carry the classes of a job, so the numbers travel as arrays.
        long[] all = subtask.getGlobalAggregateManager()
                .updateGlobalAggregate(
                        subtask.getOperatorUniqueID(),
                        new long[] {partitions, unread, newest, settled},
                        new Total(context.getIndexOfSubtask(), context.currentParallelism()));
        return new TopicProgress(all[0], all[1], all[2], all[3]);
    }

    private record Total(int subtask, int subtasks) implements AggregateFunction<long[], Map<Integer, long[]>, long[]> {

        @Override
        public Map<Integer, long[]> createAccumulator() {
            return new HashMap<>();
        }

        @Override
        public Map<Integer, long[]> add(long[] progress, Map<Integer, long[]> bySubtask) {
            bySubtask.put(subtask, progress);
            bySubtask.keySet().removeIf(other -> other >= subtasks);
            return bySubtask;
        }

        @Override
        public long[] getResult(Map<Integer, long[]> bySubtask) {
            return bySubtask.values().stream()
                    .reduce((a, b) -> new long[] {a[0] + b[0], a[1] + b[1], Math.max(a[2], b[2]), Math.max(a[3], b[3])})
                    .orElseThrow();
        }

        @Override
        public Map<Integer, long[]> merge(Map<Integer, long[]> some, Map<Integer, long[]> others) {
            some.putAll(others);
            return some;
        }
    }
}
