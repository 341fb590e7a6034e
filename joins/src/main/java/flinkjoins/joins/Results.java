package flinkjoins.joins;

import static flinkjoins.joins.Times.plus;
import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import org.apache.flink.api.common.functions.JoinFunction;
import org.apache.flink.api.common.functions.RichFunction;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/** Turns what a join has found into calls of the user's function, as the join's type asks, and stamps the results. */
final class Results<L, R, O> implements Collector<O> {
    final JoinType type;
    private final boolean keepLeftTime;
    private final Output<StreamRecord<O>> output;
    private final @Nullable JoinFunction<L, R, O> join;
    private final @Nullable ProcessJoinFunction<L, R, O> process;
    private final ProcessJoinFunction<L, R, O>.@Nullable Context context;

    /** Set only for a rich function, which may use keyed state of its own. */
    private final @Nullable Consumer<Object> setKey;

    /** Set only with object reuse, where the next operator may change a result that shares a row with the join. */
    private final @Nullable TypeSerializer<O> copier;

    private long leftTime;
    private long rightTime;
    private long time;

    /** The last watermark that went downstream. */
    long watermark = Long.MIN_VALUE;

    @SuppressWarnings("unchecked")
    Results(
            JoinSettings<L, R> settings,
            Object function,
            Output<StreamRecord<O>> output,
            Consumer<Object> setKey,
            @Nullable TypeSerializer<O> copier) {
        type = settings.spec().type();
        keepLeftTime = settings.keepLeftTime();
        this.output = output;
        this.copier = copier;
        this.setKey = function instanceof RichFunction ? setKey : null;
        process = function instanceof ProcessJoinFunction ? (ProcessJoinFunction<L, R, O>) function : null;
        join = process == null ? (JoinFunction<L, R, O>) function : null;
        context = process == null ? null : contextFor(process);
    }

    void pair(Row<L> left, Row<R> right, long now) throws Exception {
        if (type != JoinType.ANTI) {
            emit(left, left, type == JoinType.SEMI ? null : right, now);
        }
    }

    void leftAlone(Row<L> left, long now) throws Exception {
        if (type.keepsLeft()) {
            emit(left, left, null, Math.max(left.time, now));
        }
    }

    void rightAlone(Row<R> right, long now) throws Exception {
        if (type.keepsRight()) {
            emit(right, null, right, Math.max(right.time, now));
        }
    }

    private void emit(Row<?> either, @Nullable Row<L> left, @Nullable Row<R> right, long now) throws Exception {
        L leftValue = left == null ? null : left.value();
        R rightValue = right == null ? null : right.value();
        // Only a result that a late version has brought about could otherwise be behind the watermark.
        time = Math.max(keepLeftTime && left != null ? left.time : now, plus(watermark, 1));
        // The key is set last, since reading a row may set another.
        if (setKey != null) {
            setKey.accept(either.key());
        }
        if (join != null) {
            collect(join.join(leftValue, rightValue));
        } else {
            leftTime = left == null ? Long.MIN_VALUE : left.time;
            rightTime = right == null ? Long.MIN_VALUE : right.time;
            requireNonNull(process).processElement(leftValue, rightValue, context, this);
        }
    }

    @Override
    public void collect(O value) {
        output.collect(new StreamRecord<>(copier == null ? value : copier.copy(value), time));
    }

    @Override
    public void close() {}

    private ProcessJoinFunction<L, R, O>.Context contextFor(ProcessJoinFunction<L, R, O> function) {
        return function.new Context() {
            @Override
            public long getLeftTimestamp() {
                return leftTime;
            }

            @Override
            public long getRightTimestamp() {
                return rightTime;
            }

            @Override
            public long getTimestamp() {
                return time;
            }

            @Override
            public <X> void output(OutputTag<X> tag, X value) {
                output.collect(tag, new StreamRecord<>(value, time));
            }
        };
    }
}
