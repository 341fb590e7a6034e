package flinkjoins.connect;

import flinkjoins.runner.rule.Bounds;
import flinkjoins.runner.rule.JoinRule;
import flinkjoins.runner.rule.MatchRule;
import java.time.Duration;
import java.util.Optional;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractUdfStreamOperator;
import org.apache.flink.streaming.api.transformations.TwoInputTransformation;

/** Tells {@code --explain} what {@link MatchPayments} does: the library's match, except that a pair does not wait. */
final class MatchPaymentsRule extends MatchRule {
    private static final long serialVersionUID = 1L;

    private MatchPaymentsRule(Duration limit) {
        super(new Bounds(Duration.ZERO, limit, false, false));
    }

    /** Reads the time limit from the function that made these results, so that it follows an edit to the lesson. */
    static Optional<JoinRule> behind(DataStream<?> results) {
        for (var step : results.getTransformation().getTransitivePredecessors()) {
            if (step instanceof TwoInputTransformation<?, ?, ?> join
                    && join.getOperator() instanceof AbstractUdfStreamOperator<?, ?> operator
                    && operator.getUserFunction() instanceof MatchPayments function) {
                return Optional.of(new MatchPaymentsRule(function.limit));
            }
        }
        return Optional.empty();
    }

    @Override
    public boolean waitsForWatermark(boolean pair) {
        return !pair;
    }
}
