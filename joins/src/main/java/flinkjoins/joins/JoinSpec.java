package flinkjoins.joins;

import java.io.Serializable;
import java.time.Duration;
import java.util.Optional;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a join that has been added to a job, for a tool or a test that inspects the job.
 *
 * <pre>{@code
 * var step = (TwoInputTransformation<?, ?, ?>) joined.getTransformation();
 * JoinSpec spec = JoinSpec.of(step.getOperator()).orElseThrow();
 * }</pre>
 */
public sealed interface JoinSpec extends Serializable {

    /** Which results the join emits. */
    JoinType type();

    /** The settings of one of this library's operators; empty for any other operator. */
    static Optional<JoinSpec> of(StreamOperator<?> operator) {
        return operator instanceof JoinOperator<?, ?, ?> join ? Optional.of(join.settings.spec()) : Optional.empty();
    }

    /** An {@link IntervalJoin}. */
    record Interval(
            JoinType type,
            Duration lower,
            Duration upper,
            boolean lowerExclusive,
            boolean upperExclusive,
            boolean hasCondition)
            implements JoinSpec {}

    /** A {@link MatchJoin}. */
    record Match(
            JoinType type,
            Duration lower,
            Duration upper,
            boolean lowerExclusive,
            boolean upperExclusive,
            boolean hasCondition)
            implements JoinSpec {}

    /** An {@link AsOfJoin}. Its maximum age is null if it has none. */
    record AsOf(
            JoinType type,
            AsOfJoin.Direction direction,
            boolean strict,
            @Nullable Duration maxAge,
            boolean hasDeletes) implements JoinSpec {}
}
