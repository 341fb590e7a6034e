package flinkjoins.runner.rule;

import flinkjoins.rows.CutTimes;
import flinkjoins.rows.Durations;
import java.util.List;

/** A partner's time must lie within bounds. */
public class IntervalRule extends JoinRule {
    private static final long serialVersionUID = 1L;

    final Bounds bounds;

    public IntervalRule(Bounds bounds) {
        this("interval join", bounds, "The join holds a row until its watermark passes the row's interval.");
    }

    protected IntervalRule(String name, Bounds bounds, String state) {
        super(name + bounds.describe(), "intervals", state);
        this.bounds = bounds;
    }

    @Override
    public List<Span> reach(TracedRow row, KeyTimes times) {
        long time = row.time();
        return List.of(
                row.isLeft()
                        ? new Span(time + bounds.least(), time + bounds.most())
                        : new Span(time - bounds.most(), time - bounds.least()));
    }

    @Override
    public Reason whyApart(TracedRow row, TracedRow nearest) {
        int sign = row.isLeft() ? 1 : -1;
        long offset = sign * (nearest.time() - row.time());
        long bound = (offset < bounds.least() ? bounds.lower() : bounds.upper()).toMillis();
        if (offset == bound) {
            return Reason.apart("on an exclusive bound", row, nearest, "exactly on an exclusive bound");
        }
        String amount = Durations.format(Math.abs(bound));
        boolean tooFar = bound == 0 || (bound < 0) == (offset < bound);
        return Reason.apart(
                "outside the bounds",
                row,
                nearest,
                tooFar
                        ? "and the bound is " + amount
                        : "and must be at least " + amount + (sign * bound < 0 ? " earlier" : " later"));
    }

    @Override
    public boolean isLateForFlink(long time, long watermark) {
        return time != watermark && isLate(time, watermark);
    }

    @Override
    public void checkCutTimes(CutTimes.Keyed<?> left, CutTimes.Keyed<?> right) {
        CutTimes.checkEdges(
                left,
                right,
                List.of(
                        new CutTimes.Edge(bounds.lower().toMillis(), bounds.lowerExclusive()),
                        new CutTimes.Edge(bounds.upper().toMillis(), !bounds.upperExclusive())));
    }
}
