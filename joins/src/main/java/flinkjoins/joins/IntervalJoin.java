package flinkjoins.joins;

import static org.apache.flink.util.Preconditions.checkArgument;

import java.time.Duration;
import org.apache.flink.api.common.functions.JoinFunction;
import org.apache.flink.streaming.api.datastream.KeyedStream;

/**
 * Joins each left row with every right row of its key for which {@code left + lower <= right <= left + upper} in event
 * time. It is an inner join unless told otherwise.
 *
 * <p>A pair comes out as soon as both rows are there, at the later of their times. An unmatched row comes out when the
 * watermark passes the last time at which a partner could lie, at that time or its own, whichever is later.
 *
 * @param <K> the key
 * @param <L> a left row
 * @param <R> a right row
 */
public final class IntervalJoin<K, L, R> extends KeyedJoin<K, L, R, IntervalJoin<K, L, R>> {

    private final long lower;
    private final long upper;
    private boolean lowerExclusive;
    private boolean upperExclusive;
    private boolean keepLeft;
    private boolean keepRight;

    private IntervalJoin(KeyedStream<L, K> left, KeyedStream<R, K> right, long lower, long upper) {
        super("Interval join", left, right);
        this.lower = lower;
        this.upper = upper;
    }

    /** Starts a join of two streams that have time stamps and watermarks. */
    public static <K, L, R> Inputs<K, L, R> of(KeyedStream<L, K> left, KeyedStream<R, K> right) {
        return new Inputs<>(left, right);
    }

    /** The two streams of a join that has no bounds yet. */
    public static final class Inputs<K, L, R> {
        private final KeyedStream<L, K> left;
        private final KeyedStream<R, K> right;

        private Inputs(KeyedStream<L, K> left, KeyedStream<R, K> right) {
            this.left = left;
            this.right = right;
        }

        /** Sets how far a right row may be after its left row; negative is before. Both bounds are inclusive. */
        public IntervalJoin<K, L, R> between(Duration lower, Duration upper) {
            checkArgument(
                    lower.compareTo(upper) <= 0, "The lower bound, %s, is above the upper bound, %s", lower, upper);
            return new IntervalJoin<>(left, right, millis("lower bound", lower), millis("upper bound", upper));
        }
    }

    /** Leaves out a right row that is exactly on the lower bound. */
    public IntervalJoin<K, L, R> lowerBoundExclusive() {
        lowerExclusive = true;
        return this;
    }

    /** Leaves out a right row that is exactly on the upper bound. */
    public IntervalJoin<K, L, R> upperBoundExclusive() {
        upperExclusive = true;
        return this;
    }

    /** Also emits each left row that finds no partner, with null for the right row. */
    public IntervalJoin<K, L, R> leftOuter() {
        keepLeft = true;
        return this;
    }

    /** Also emits each right row that finds no partner, with null for the left row. */
    public IntervalJoin<K, L, R> rightOuter() {
        keepRight = true;
        return this;
    }

    /** Both {@link #leftOuter()} and {@link #rightOuter()}. */
    public IntervalJoin<K, L, R> fullOuter() {
        return leftOuter().rightOuter();
    }

    @Override
    IntervalJoin<K, L, R> self() {
        return this;
    }

    @Override
    <O> JoinOperator<K, L, R, O> operator(JoinOperator.Settings<L, R> settings, JoinFunction<L, R, O> function) {
        long first = lowerExclusive ? lower + 1 : lower;
        long last = upperExclusive ? upper - 1 : upper;
        return new IntervalJoinOperator<>(settings, function, first, last, keepLeft, keepRight);
    }
}
