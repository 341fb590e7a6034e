package flinkjoins.runner.rule;

import flinkjoins.rows.CutTimes;
import flinkjoins.rows.Durations;
import java.time.Duration;
import java.util.List;

/** An interval join's bounds, measured from the left row: {@code left + lower <= right <= left + upper}. */
public record Bounds(Duration lower, Duration upper, boolean lowerExclusive, boolean upperExclusive)
        implements JoinRule {

    /** From inclusive bounds. Flink keeps an exclusive -500 ms as -499 ms, so a bound just short of a round one is that. */
    public static Bounds ofMillis(long least, long most) {
        boolean lowerExclusive = (least - 1) % 100 == 0;
        boolean upperExclusive = (most + 1) % 100 == 0;
        return new Bounds(
                Duration.ofMillis(least - (lowerExclusive ? 1 : 0)),
                Duration.ofMillis(most + (upperExclusive ? 1 : 0)),
                lowerExclusive,
                upperExclusive);
    }

    /** The same bounds, measured from the right row. */
    Bounds mirrored() {
        return new Bounds(upper.negated(), lower.negated(), upperExclusive, lowerExclusive);
    }

    /** The least that a right row's time may exceed its partner's by, in milliseconds. */
    public long least() {
        return lower.toMillis() + (lowerExclusive ? 1 : 0);
    }

    /** The most that a right row's time may exceed its partner's by, in milliseconds. */
    public long most() {
        return upper.toMillis() - (upperExclusive ? 1 : 0);
    }

    @Override
    public String describe() {
        return "interval join from " + bound(lower, lowerExclusive) + " to " + bound(upper, upperExclusive);
    }

    private static String bound(Duration bound, boolean exclusive) {
        return Durations.format(bound.toMillis()) + (exclusive ? " (exclusive)" : "");
    }

    @Override
    public Holding holding(int input) {
        return Holding.UNTIL_DEADLINE;
    }

    @Override
    public List<Span> reach(TracedRow row, KeyTimes times) {
        long time = row.time();
        return List.of(
                row.isLeft() ? new Span(time + least(), time + most()) : new Span(time - most(), time - least()));
    }

    @Override
    public Reason whyApart(TracedRow row, TracedRow nearest, KeyTimes times) {
        int sign = row.isLeft() ? 1 : -1;
        long offset = sign * (nearest.time() - row.time());
        long bound = (offset < least() ? lower : upper).toMillis();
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
        return time < watermark;
    }

    @Override
    public void checkCutTimes(CutTimes.Keyed<?> left, CutTimes.Keyed<?> right) {
        CutTimes.checkEdges(
                left,
                right,
                List.of(
                        new CutTimes.Edge(lower.toMillis(), lowerExclusive),
                        new CutTimes.Edge(upper.toMillis(), !upperExclusive)));
    }
}
