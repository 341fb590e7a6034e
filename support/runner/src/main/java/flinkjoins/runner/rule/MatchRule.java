package flinkjoins.runner.rule;

import flinkjoins.rows.CutTimes;

/** Each row takes at most one partner from its interval. */
public class MatchRule extends IntervalRule {
    private static final long serialVersionUID = 1L;

    public MatchRule(Bounds bounds) {
        super(
                "one-to-one match",
                bounds,
                "The join holds a row until it is matched, or the watermark passes the row's interval.");
    }

    @Override
    public boolean holds(TracedRow row, KeyTimes times, Moment now) {
        return super.holds(row, times, now) && !now.inResults().contains(row);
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
    public boolean isLateForFlink(long time, long watermark) {
        return isLate(time, watermark);
    }

    @Override
    public void checkCutTimes(CutTimes.Keyed<?> left, CutTimes.Keyed<?> right) {
        super.checkCutTimes(left, right);
        CutTimes.checkOrder(left);
        CutTimes.checkOrder(right);
    }
}
