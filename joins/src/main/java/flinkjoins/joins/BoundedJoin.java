package flinkjoins.joins;

import static org.apache.flink.util.Preconditions.checkArgument;

import java.time.Duration;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.jspecify.annotations.Nullable;

/**
 * What {@link IntervalJoin} and {@link MatchJoin} have in common: two rows of one key can be partners if
 * {@code left + lower <= right <= left + upper} in event time, and they meet any further condition.
 *
 * <pre>{@code
 * MatchJoin.of(orders, payments)
 *         .between(Duration.ZERO, Duration.ofHours(1))
 *         .upperBoundExclusive()
 *         .where((order, payment) -> payment.amount().equals(order.total()))
 *         .fullOuter()
 *         .apply(Settlement::new);
 * }</pre>
 *
 * @param <K> the key
 * @param <L> a left row
 * @param <R> a right row
 * @param <J> the kind of join
 */
public abstract sealed class BoundedJoin<K, L, R, J extends BoundedJoin<K, L, R, J>> extends KeyedJoin<K, L, R, J>
        permits IntervalJoin, MatchJoin {
    final Duration lower;
    final Duration upper;
    boolean lowerExclusive;
    boolean upperExclusive;

    @Nullable
    JoinCondition<L, R> condition;

    BoundedJoin(KeyedStream<L, K> left, KeyedStream<R, K> right, Duration lower, Duration upper) {
        super(left, right);
        checkArgument(lower.compareTo(upper) <= 0, "The lower bound, %s, is above the upper bound, %s", lower, upper);
        Times.checkWholeMillis("lower bound", lower);
        Times.checkWholeMillis("upper bound", upper);
        this.lower = lower;
        this.upper = upper;
    }

    /** Leaves out a right row that is exactly on the lower bound. */
    public J lowerBoundExclusive() {
        lowerExclusive = true;
        return self();
    }

    /** Leaves out a right row that is exactly on the upper bound. */
    public J upperBoundExclusive() {
        upperExclusive = true;
        return self();
    }

    /**
     * Lets only rows that meet a condition be partners. Unlike a filter after the join, it leaves a row whose
     * candidates all fail without a partner, so that an outer join emits the row. If called again, both must hold.
     */
    public J where(JoinCondition<L, R> further) {
        JoinCondition<L, R> first = condition;
        JoinCondition<L, R> second = clean(further, "further");
        condition = first == null ? second : (left, right) -> first.test(left, right) && second.test(left, right);
        return self();
    }

    /** Also emits each right row that finds no partner, with null for the left row. */
    public J rightOuter() {
        return type(joinType() == JoinType.LEFT || joinType() == JoinType.FULL ? JoinType.FULL : JoinType.RIGHT);
    }

    /** Both {@link #leftOuter()} and {@link #rightOuter()}. */
    public J fullOuter() {
        return type(JoinType.FULL);
    }

    final Partners<L, R> partners() {
        long least = lower.toMillis() + (lowerExclusive ? 1 : 0);
        long most = upper.toMillis() - (upperExclusive ? 1 : 0);
        checkArgument(
                least <= most,
                "No timestamp lies between the bounds %s and %s once an exclusive one is left out, so nothing could"
                        + " match. Move them apart, or make them inclusive.",
                lower,
                upper);
        return new Partners<>(least, most, condition);
    }
}
