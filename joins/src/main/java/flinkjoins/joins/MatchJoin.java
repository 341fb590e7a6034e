package flinkjoins.joins;

import java.time.Duration;
import org.apache.flink.streaming.api.datastream.KeyedStream;

/**
 * Pairs rows one to one: each row is used at most once, and both are freed when they match. Left rows choose in order
 * of time, and each takes the earliest right row of its key with {@code left + lower <= right <= left + upper} that no
 * other has taken. Rows of equal time are in order of arrival. It is an inner join unless told otherwise.
 *
 * <pre>{@code
 * MatchJoin.of(orders.keyBy(Order::id), payments.keyBy(Payment::orderId))
 *         .between(Duration.ZERO, Duration.ofHours(1))
 *         .fullOuter()
 *         .apply((order, payment) -> order == null ? "stray payment" : payment == null ? "unpaid" : "paid")
 *         .uid("settle-orders");
 * }</pre>
 *
 * <p>An order at 10:00 with payments at 10:05 and 10:20 takes the first, whichever arrives first, and the second is a
 * stray payment. To be sure of that, the pair comes out only when the watermark passes 10:05, the later of its
 * timestamps. An order without a payment comes out when the watermark passes 11:00, and has that timestamp.
 *
 * @param <K> the key
 * @param <L> a left row
 * @param <R> a right row
 */
public final class MatchJoin<K, L, R> extends BoundedJoin<K, L, R, MatchJoin<K, L, R>> {

    private MatchJoin(KeyedStream<L, K> left, KeyedStream<R, K> right, Duration lower, Duration upper) {
        super(left, right, lower, upper);
    }

    /** Starts a join of two streams that have timestamps and watermarks. */
    public static <K, L, R> Inputs<K, L, R> of(KeyedStream<L, K> left, KeyedStream<R, K> right) {
        return (lower, upper) -> new MatchJoin<>(left, right, lower, upper);
    }

    /** The two streams of a join that has no bounds yet. */
    public interface Inputs<K, L, R> {
        /** Sets how far a right row may be after its left row; negative is before. Both bounds are inclusive. */
        MatchJoin<K, L, R> between(Duration lower, Duration upper);
    }

    @Override
    MatchJoin<K, L, R> self() {
        return this;
    }

    @Override
    JoinSpec spec() {
        return new JoinSpec.Match(joinType(), lower, upper, lowerExclusive, upperExclusive, condition != null);
    }

    @Override
    JoinSettings.RulesFactory<L, R> rules() {
        Partners<L, R> partners = partners();
        return results -> new MatchRules<>(results, partners);
    }
}
