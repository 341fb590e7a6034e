package flinkjoins.joins;

import static java.util.Objects.requireNonNull;

import org.apache.flink.api.common.functions.Function;
import org.apache.flink.api.common.functions.JoinFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * What every join of this library has in common. Each setting changes the builder and returns it, and
 * {@link #apply(JoinFunction) apply} or {@link #process(ProcessJoinFunction) process} adds the join to the job.
 *
 * <p>Both streams need timestamps and watermarks. A row is <em>late</em> if its timestamp is before the join's
 * watermark. Late rows are counted, and can be had from a side output:
 *
 * <pre>{@code
 * OutputTag<Order> late = new OutputTag<>("late-orders") {};
 * SingleOutputStreamOperator<PricedOrder> priced = AsOfJoin.of(orders, rates)
 *         .type(JoinType.LEFT)
 *         .sideOutputLeftLateData(late)
 *         .apply(PricedOrder::new)
 *         .uid("price-orders");
 * priced.getSideOutput(late).print();
 * }</pre>
 *
 * @param <K> the key
 * @param <L> a left row
 * @param <R> a right row
 * @param <J> the kind of join
 */
public abstract sealed class KeyedJoin<K, L, R, J extends KeyedJoin<K, L, R, J>> permits BoundedJoin, AsOfJoin {
    private final KeyedStream<L, K> left;
    private final KeyedStream<R, K> right;
    private JoinType type = JoinType.INNER;
    private @Nullable OutputTag<L> lateLeft;
    private @Nullable OutputTag<R> lateRight;
    private @Nullable MemorySize cacheSize;
    private boolean keepLeftTime;
    private boolean forgetSavedWatermark;

    KeyedJoin(KeyedStream<L, K> left, KeyedStream<R, K> right) {
        this.left = requireNonNull(left, "left");
        this.right = requireNonNull(right, "right");
        Keys.checkType(left.getKeyType());
    }

    /** Chooses which results are emitted. The default is {@link JoinType#INNER}. */
    public J type(JoinType joinType) {
        type = requireNonNull(joinType, "joinType");
        return self();
    }

    /** Also emits each left row that finds no partner, with null for the right row. */
    public J leftOuter() {
        return type(type.keepsRight() ? JoinType.FULL : JoinType.LEFT);
    }

    /**
     * Gives each result the timestamp of its left row, so that a later join or window measures from that row. The
     * watermark downstream is held back to just before the earliest left row that is still held.
     */
    public J keepLeftTime() {
        keepLeftTime = true;
        return self();
    }

    /** Sends left rows that are behind the watermark to a side output. They are counted with or without one. */
    public J sideOutputLeftLateData(OutputTag<L> tag) {
        lateLeft = clean(tag, "tag");
        return self();
    }

    /** Sends right rows that are behind the watermark to a side output. They are counted with or without one. */
    public J sideOutputRightLateData(OutputTag<R> tag) {
        lateRight = clean(tag, "tag");
        return self();
    }

    /**
     * Sets how much heap each subtask may use in front of the state backend. The default is 32 MiB, or no limit on the
     * {@code hashmap} backend, where the rows are on the heap either way.
     */
    public J cacheSize(MemorySize size) {
        cacheSize = requireNonNull(size, "size");
        return self();
    }

    /**
     * Starts time afresh on each restore, as Flink's own joins do. Otherwise a row that was late before a restore is
     * still late after it. Use it to replay old input into a restored job, and then take it out again.
     */
    public J forgetSavedWatermark() {
        forgetSavedWatermark = true;
        return self();
    }

    /**
     * Adds the join to the job.
     *
     * @param function makes a result from a left and a right row. An absent partner is null. It must not change the
     *     rows, which may be joined again.
     */
    public <O> SingleOutputStreamOperator<O> apply(JoinFunction<L, R, O> function) {
        return apply(
                function, TypeExtractor.getJoinReturnTypes(function, left.getType(), right.getType(), title(), true));
    }

    /** As {@link #apply(JoinFunction)}, for a result type that Flink cannot infer, such as a lambda's tuple. */
    public <O> SingleOutputStreamOperator<O> apply(JoinFunction<L, R, O> function, TypeInformation<O> resultType) {
        return addToJob(function, resultType);
    }

    /**
     * Adds the join to the job, with the kind of function that Flink's {@code intervalJoin} takes.
     *
     * @param function may emit any number of results, and use side outputs. An absent partner is null, and its
     *     timestamp is {@link Long#MIN_VALUE}. It must not change the rows, which may be joined again.
     */
    public <O> SingleOutputStreamOperator<O> process(ProcessJoinFunction<L, R, O> function) {
        TypeInformation<O> resultType = TypeExtractor.getBinaryOperatorReturnType(
                function,
                ProcessJoinFunction.class,
                0,
                1,
                2,
                TypeExtractor.NO_INDEX,
                left.getType(),
                right.getType(),
                title(),
                true);
        return process(function, resultType);
    }

    /** As {@link #process(ProcessJoinFunction)}, for a result type that Flink cannot infer. */
    public <O> SingleOutputStreamOperator<O> process(
            ProcessJoinFunction<L, R, O> function, TypeInformation<O> resultType) {
        return addToJob(function, resultType);
    }

    @SuppressWarnings("unchecked") // The operator takes the rows with or without their numbers.
    private <O> SingleOutputStreamOperator<O> addToJob(Function function, TypeInformation<O> resultType) {
        boolean numbered = ArrivalOrder.isNeeded(left, right);
        JoinSettings<L, R> settings = new JoinSettings<>(
                spec(),
                rules(),
                left.getType(),
                right.getType(),
                lateLeft,
                lateRight,
                cacheSize,
                keepLeftTime,
                forgetSavedWatermark,
                numbered);
        DataStream<Object> first = (DataStream<Object>) (numbered ? ArrivalOrder.number(left) : left);
        DataStream<Object> second = (DataStream<Object>) (numbered ? ArrivalOrder.number(right) : right);
        return first.connect(second)
                .transform(title(), resultType, new JoinOperator<>(settings, clean(function, "function")));
    }

    private String title() {
        return JoinKind.of(spec()).title;
    }

    final <F> F clean(F function, String name) {
        return left.getExecutionEnvironment().clean(requireNonNull(function, name));
    }

    final JoinType joinType() {
        return type;
    }

    abstract J self();

    abstract JoinSpec spec();

    /** The factory is sent to the cluster, so it must not refer to this builder. */
    abstract JoinSettings.RulesFactory<L, R> rules();
}
