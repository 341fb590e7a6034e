package flinkjoins.joins;

import java.time.Duration;
import org.apache.flink.streaming.api.datastream.KeyedStream;

/**
 * Joins each left row with every right row of its key for which {@code left + lower <= right <= left + upper} in event
 * time. As an inner join, which is the default, it gives the pairs of Flink's {@code intervalJoin}. It can also be an
 * outer, semi or anti join.
 *
 * <pre>{@code
 * IntervalJoin.of(impressions.keyBy(Impression::id), clicks.keyBy(Click::impressionId))
 *         .between(Duration.ZERO, Duration.ofMinutes(30))
 *         .leftOuter()
 *         .apply((impression, click) -> impression.id() + (click == null ? " was ignored" : " was clicked"))
 *         .uid("clicked-or-not");
 * }</pre>
 *
 * <p>An impression at 10:00 with clicks at 10:05 and 10:20 gives two results, each as soon as both of its rows are
 * there, at the later of their timestamps. An impression without a click comes out when the watermark passes 10:30,
 * the last time at which a partner could lie, and has that timestamp. Every row is held until its own such time.
 *
 * @param <K> the key
 * @param <L> a left row
 * @param <R> a right row
 */
public final class IntervalJoin<K, L, R> extends BoundedJoin<K, L, R, IntervalJoin<K, L, R>> {

    private IntervalJoin(KeyedStream<L, K> left, KeyedStream<R, K> right, Duration lower, Duration upper) {
        super(left, right, lower, upper);
    }

    /** Starts a join of two streams that have timestamps and watermarks. */
    public static <K, L, R> Inputs<K, L, R> of(KeyedStream<L, K> left, KeyedStream<R, K> right) {
        return (lower, upper) -> new IntervalJoin<>(left, right, lower, upper);
    }

    /** The two streams of a join that has no bounds yet. */
    public interface Inputs<K, L, R> {
        /** Sets how far a right row may be after its left row; negative is before. Both bounds are inclusive. */
        IntervalJoin<K, L, R> between(Duration lower, Duration upper);
    }

    @Override
    IntervalJoin<K, L, R> self() {
        return this;
    }

    @Override
    JoinSpec spec() {
        return new JoinSpec.Interval(joinType(), lower, upper, lowerExclusive, upperExclusive, condition != null);
    }

    @Override
    JoinSettings.RulesFactory<L, R> rules() {
        Partners<L, R> partners = partners();
        return results -> new IntervalRules<>(results, partners);
    }
}
