package flinkjoins.joins;

import static org.apache.flink.util.Preconditions.checkArgument;

import java.time.Duration;
import org.apache.flink.api.common.functions.JoinFunction;
import org.apache.flink.streaming.api.datastream.KeyedStream;

/**
 * Joins each left row with the version in force at its time: the newest right row of its key at or before that time,
 * and of equal times the last to arrive. It is an inner join unless told otherwise.
 *
 * <p>A result comes out when the watermark passes the left row's time, and has that time.
 *
 * @param <K> the key
 * @param <L> a left row
 * @param <R> a right row, or version
 */
public final class AsOfJoin<K, L, R> extends KeyedJoin<K, L, R, AsOfJoin<K, L, R>> {

    private long maxAge = AsOfJoinOperator.FOR_EVER;
    private boolean keepLeft;

    private AsOfJoin(KeyedStream<L, K> left, KeyedStream<R, K> right) {
        super("As-of join", left, right);
    }

    /** Starts a join of two streams that have time stamps and watermarks. */
    public static <K, L, R> AsOfJoin<K, L, R> of(KeyedStream<L, K> left, KeyedStream<R, K> right) {
        return new AsOfJoin<>(left, right);
    }

    /**
     * Rejects a version that is more than {@code age} older than the left row; one exactly that old is still good.
     * Without a maximum age, each key's newest version stays in state for ever.
     */
    public AsOfJoin<K, L, R> maxAge(Duration age) {
        checkArgument(!age.isNegative(), "The maximum age, %s, is negative", age);
        maxAge = millis("maximum age", age);
        return this;
    }

    /** Also emits each left row that has no version in force, with null for the right row. */
    public AsOfJoin<K, L, R> leftOuter() {
        keepLeft = true;
        return this;
    }

    @Override
    AsOfJoin<K, L, R> self() {
        return this;
    }

    @Override
    <O> JoinOperator<K, L, R, O> operator(JoinOperator.Settings<L, R> settings, JoinFunction<L, R, O> function) {
        return new AsOfJoinOperator<>(settings, function, maxAge, keepLeft);
    }
}
