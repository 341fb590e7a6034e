package flinkjoins.runner.rule;

import flinkjoins.rows.CutTimes;
import java.util.List;

/** Each row takes at most one partner from its interval. */
public record MatchRule(Bounds bounds) implements JoinRule {
    @Override
    public String describe() {
        return bounds.describe().replace("interval join", "one-to-one match");
    }

    @Override
    public Holding holding(int input) {
        return Holding.UNTIL_RESULT_OR_DEADLINE;
    }

    @Override
    public List<Span> reach(TracedRow row, KeyTimes times) {
        return bounds.reach(row, times);
    }

    @Override
    public Reason whyApart(TracedRow row, TracedRow nearest, KeyTimes times) {
        return bounds.whyApart(row, nearest, times);
    }

    @Override
    public Reason whyPassedOver(TracedRow row, TracedRow partner, KeyTimes times) {
        return new Reason("partner taken", partner.label() + " was within reach, but went to another row");
    }

    @Override
    public boolean waitsForWatermark(boolean pair) {
        return true;
    }

    @Override
    public void checkCutTimes(CutTimes.Keyed<?> left, CutTimes.Keyed<?> right) {
        bounds.checkCutTimes(left, right);
        CutTimes.checkOrder(left);
        CutTimes.checkOrder(right);
    }
}
