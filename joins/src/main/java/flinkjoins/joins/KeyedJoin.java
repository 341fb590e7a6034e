package flinkjoins.joins;

import static java.util.Objects.requireNonNull;
import static org.apache.flink.util.Preconditions.checkArgument;

import java.time.Duration;
import org.apache.flink.api.common.functions.JoinFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * What {@link IntervalJoin} and {@link AsOfJoin} have in common. Each setting changes this builder and returns it.
 *
 * @param <K> the key
 * @param <L> a left row
 * @param <R> a right row
 * @param <J> the kind of join
 */
public abstract sealed class KeyedJoin<K, L, R, J extends KeyedJoin<K, L, R, J>> permits IntervalJoin, AsOfJoin {

    /** Leaves room to move a bound by a millisecond and to negate it. */
    private static final Duration LONGEST = Duration.ofMillis(Long.MAX_VALUE - 2);

    private final String name;
    private final KeyedStream<L, K> left;
    private final KeyedStream<R, K> right;
    private @Nullable OutputTag<L> lateLeft;
    private @Nullable OutputTag<R> lateRight;
    private @Nullable MemorySize cacheSize;

    KeyedJoin(String name, KeyedStream<L, K> left, KeyedStream<R, K> right) {
        this.name = name;
        this.left = requireNonNull(left, "left");
        this.right = requireNonNull(right, "right");
    }

    /** Sends left rows that are behind the watermark to a side output. Without one they are counted and dropped. */
    public J sideOutputLeftLateData(OutputTag<L> tag) {
        lateLeft = left.getExecutionEnvironment().clean(requireNonNull(tag, "tag"));
        return self();
    }

    /** Sends right rows that are behind the watermark to a side output. Without one they are counted and dropped. */
    public J sideOutputRightLateData(OutputTag<R> tag) {
        lateRight = left.getExecutionEnvironment().clean(requireNonNull(tag, "tag"));
        return self();
    }

    /**
     * Sets about how much heap each subtask may use in front of the state back end. The default is 32 MiB, or no limit
     * on the {@code hashmap} back end, where the rows are on the heap either way.
     */
    public J cacheSize(MemorySize size) {
        cacheSize = requireNonNull(size, "size");
        return self();
    }

    /**
     * Adds the join to the job.
     *
     * @param function makes a result from a left and a right row. An absent partner is null. It must not change the
     *     rows, which may be joined again.
     */
    public <O> SingleOutputStreamOperator<O> apply(JoinFunction<L, R, O> function) {
        return apply(function, TypeExtractor.getJoinReturnTypes(function, left.getType(), right.getType(), name, true));
    }

    /** As {@link #apply(JoinFunction)}, for a result type that Flink cannot infer, such as a lambda's tuple. */
    public <O> SingleOutputStreamOperator<O> apply(JoinFunction<L, R, O> function, TypeInformation<O> resultType) {
        JoinFunction<L, R, O> cleaned = left.getExecutionEnvironment().clean(requireNonNull(function, "function"));
        JoinOperator.Settings<L, R> settings =
                new JoinOperator.Settings<>(left.getType(), right.getType(), lateLeft, lateRight, cacheSize);
        return left.connect(right).transform(name, resultType, operator(settings, cleaned));
    }

    abstract J self();

    abstract <O> JoinOperator<K, L, R, O> operator(
            JoinOperator.Settings<L, R> settings, JoinFunction<L, R, O> function);

    static long millis(String what, Duration duration) {
        checkArgument(
                duration.compareTo(LONGEST) <= 0 && duration.compareTo(LONGEST.negated()) >= 0,
                "The %s, %s, is too long to count in milliseconds",
                what,
                duration);
        return duration.toMillis();
    }
}
