package flinkjoins.joins;

import static java.util.Objects.requireNonNull;
import static org.apache.flink.util.Preconditions.checkArgument;

import java.time.Duration;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.jspecify.annotations.Nullable;

/**
 * Joins each left row with one right row of its key: by default the <em>version in force</em>, which is the latest at
 * or before the left row's time. It is an inner join unless told otherwise.
 *
 * <pre>{@code
 * AsOfJoin.of(orders.keyBy(Order::currency), rates.keyBy(Rate::currency))
 *         .maxAge(Duration.ofMinutes(5))
 *         .leftOuter()
 *         .apply((order, rate) -> order.id() + " at " + (rate == null ? "no rate" : rate.value()))
 *         .uid("price-orders");
 * }</pre>
 *
 * <p>With rates at 10:00 and 10:04, an order at 10:03 gets the first, in whatever order the three arrive. To be sure of
 * that, the result comes out when the watermark passes 10:03, and has that timestamp. The join holds the rows that the
 * watermark has not passed, and the version in force for each key.
 *
 * <p>A version that is late is counted and reported like any late row. It also serves the left rows that are still to
 * come out, unless a newer version is in force.
 *
 * @param <K> the key
 * @param <L> a left row
 * @param <R> a right row, or version
 */
public final class AsOfJoin<K, L, R> extends KeyedJoin<K, L, R, AsOfJoin<K, L, R>> {

    /** Where a left row looks for its version. */
    public enum Direction {
        /** The latest version at or before the left row; of equal times, the last to arrive. */
        BACKWARD,
        /** The earliest version at or after the left row; of equal times, the first to arrive. */
        FORWARD,
        /** The nearer of those two, or the backward one if they are equally far. */
        NEAREST
    }

    private Direction direction = Direction.BACKWARD;
    private boolean strict;
    private @Nullable Duration maxAge;
    private @Nullable RowPredicate<R> isDelete;

    private AsOfJoin(KeyedStream<L, K> left, KeyedStream<R, K> right) {
        super(left, right);
    }

    /** Starts a join of two streams that have timestamps and watermarks. */
    public static <K, L, R> AsOfJoin<K, L, R> of(KeyedStream<L, K> left, KeyedStream<R, K> right) {
        return new AsOfJoin<>(left, right);
    }

    /**
     * Chooses where a left row looks. If it looks forward, it waits until no better version can come, and its result
     * has that time. With no version behind it and no maximum age, that may be until the input ends.
     */
    public AsOfJoin<K, L, R> direction(Direction where) {
        direction = requireNonNull(where, "where");
        return this;
    }

    /** Leaves out a version that has exactly the left row's time. */
    public AsOfJoin<K, L, R> strict() {
        strict = true;
        return this;
    }

    /**
     * Rejects a version that is more than {@code age} from the left row; one exactly that far is still good. Without a
     * maximum age, each key's newest version stays in state for ever.
     */
    public AsOfJoin<K, L, R> maxAge(Duration age) {
        checkArgument(!age.isNegative(), "The maximum age, %s, is negative", age);
        Times.checkWholeMillis("maximum age", age);
        maxAge = age;
        return this;
    }

    /**
     * Says which right rows are deletes. A delete is a version like any other, but a left row that meets it has no
     * partner. Looking backward, a key's state is freed when the watermark passes its delete.
     */
    public AsOfJoin<K, L, R> deletedWhen(RowPredicate<R> test) {
        isDelete = clean(test, "test");
        return this;
    }

    /** Chooses which results are emitted. An as-of join cannot be {@code RIGHT} or {@code FULL}. */
    @Override
    public AsOfJoin<K, L, R> type(JoinType joinType) {
        checkArgument(
                !joinType.keepsRight(),
                "An as-of join looks a version up for each left row, so it cannot be %s",
                joinType);
        return super.type(joinType);
    }

    @Override
    AsOfJoin<K, L, R> self() {
        return this;
    }

    @Override
    JoinSpec.AsOf spec() {
        return new JoinSpec.AsOf(joinType(), direction, strict, maxAge, isDelete != null);
    }

    @Override
    JoinSettings.RulesFactory<L, R> rules() {
        checkArgument(
                !strict || !Duration.ZERO.equals(maxAge),
                "A strict join with a maximum age of zero could match nothing");
        JoinSpec.AsOf spec = spec();
        RowPredicate<R> deletes = isDelete;
        return results -> new AsOfRules<>(results, spec, deletes);
    }
}
