package flinkjoins.joins;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.transformations.WithBoundedness;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.function.ThrowingConsumer;

/**
 * Keeps the order of arrival in batch mode. There Flink sorts the rows by key and timestamp before the join, and its
 * sort is not stable. So the rows are numbered before the shuffle, and each key's are put back in that order here.
 */
final class ArrivalOrder<T> {
    private final List<StreamRecord<Tuple2<Long, T>>> rows = new ArrayList<>();

    /** Whether Flink may run a job that has these streams in batch mode. */
    static boolean isNeeded(DataStream<?> left, DataStream<?> right) {
        RuntimeExecutionMode mode =
                left.getExecutionEnvironment().getConfiguration().get(ExecutionOptions.RUNTIME_MODE);
        return mode == RuntimeExecutionMode.BATCH
                || (mode == RuntimeExecutionMode.AUTOMATIC && isBounded(left) && isBounded(right));
    }

    private static boolean isBounded(DataStream<?> stream) {
        return stream.getTransformation().getTransitivePredecessors().stream()
                .noneMatch(step ->
                        step instanceof WithBoundedness source && source.getBoundedness() != Boundedness.BOUNDED);
    }

    @SuppressWarnings("unchecked")
    static <T, K> KeyedStream<Tuple2<Long, T>, K> number(KeyedStream<T, K> keyed) {
        KeySelector<T, K> key = keyed.getKeySelector();
        Transformation<T> beforeShuffle =
                (Transformation<T>) keyed.getTransformation().getInputs().get(0);
        SingleOutputStreamOperator<Tuple2<Long, T>> numbered = new DataStream<>(
                        keyed.getExecutionEnvironment(), beforeShuffle)
                .map(new Numbering<>(), Types.<Tuple2<Long, T>>TUPLE(Types.LONG, keyed.getType()))
                .name("Number the rows");
        numbered.getTransformation()
                .setParallelism(beforeShuffle.getParallelism(), beforeShuffle.isParallelismConfigured());
        // A job may insist on uids. This operator has no state, so its uid need not last.
        return numbered.uid("number-the-rows-" + numbered.getId()).keyBy(row -> key.getKey(row.f1), keyed.getKeyType());
    }

    private static final class Numbering<T> implements MapFunction<T, Tuple2<Long, T>> {
        private static final long serialVersionUID = 1L;
        private long count;

        @Override
        public Tuple2<Long, T> map(T row) {
            return Tuple2.of(count++, row);
        }
    }

    void add(long number, T row, long time) {
        rows.add(new StreamRecord<>(Tuple2.of(number, row), time));
    }

    /** Hands the rows over by time and then by number, and forgets them. */
    void drainTo(ThrowingConsumer<StreamRecord<T>, Exception> join) throws Exception {
        rows.sort(Comparator.comparingLong(StreamRecord<Tuple2<Long, T>>::getTimestamp)
                .thenComparingLong(row -> row.getValue().f0));
        for (StreamRecord<Tuple2<Long, T>> row : rows) {
            join.accept(row.replace(row.getValue().f1));
        }
        rows.clear();
    }
}
