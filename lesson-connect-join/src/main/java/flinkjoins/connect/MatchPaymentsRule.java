package flinkjoins.connect;

import flinkjoins.runner.rule.Bounds;
import flinkjoins.runner.rule.Holding;
import flinkjoins.runner.rule.JoinRule;
import flinkjoins.runner.rule.KeyTimes;
import flinkjoins.runner.rule.MatchRule;
import flinkjoins.runner.rule.Reason;
import flinkjoins.runner.rule.Span;
import flinkjoins.runner.rule.TracedRow;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractUdfStreamOperator;
import org.apache.flink.streaming.api.transformations.TwoInputTransformation;

/** Tells {@code --explain} what {@link MatchPayments} does: the library's match, except that a pair does not wait. */
record MatchPaymentsRule(MatchRule match) implements JoinRule {

    /** Reads the time limit from the function that made these results, so that it follows an edit to the lesson. */
    static Optional<JoinRule> behind(DataStream<?> results) {
        for (var step : results.getTransformation().getTransitivePredecessors()) {
            if (step instanceof TwoInputTransformation<?, ?, ?> join
                    && join.getOperator() instanceof AbstractUdfStreamOperator<?, ?> operator
                    && operator.getUserFunction() instanceof MatchPayments function) {
                return Optional.of(
                        new MatchPaymentsRule(new MatchRule(new Bounds(Duration.ZERO, function.limit, false, false))));
            }
        }
        return Optional.empty();
    }

    @Override
    public String describe() {
        return match.describe();
    }

    @Override
    public Holding holding(int input) {
        return match.holding(input);
    }

    @Override
    public List<Span> reach(TracedRow row, KeyTimes times) {
        return match.reach(row, times);
    }

    @Override
    public Reason whyApart(TracedRow row, TracedRow nearest, KeyTimes times) {
        return match.whyApart(row, nearest, times);
    }

    @Override
    public Reason whyPassedOver(TracedRow row, TracedRow partner, KeyTimes times) {
        return match.whyPassedOver(row, partner, times);
    }
}
