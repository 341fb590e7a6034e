package flinkjoins.common.rule;

import flinkjoins.rows.Durations;
import java.time.Duration;
import java.util.List;

/** An interval join's bounds, measured from the left row: {@code left + lower <= right <= left + upper}. */
public record Bounds(Duration lower, Duration upper, boolean lowerExclusive, boolean upperExclusive) implements Rule {

    /** The least that a right row's time may exceed its partner's by, in milliseconds. */
    public long least() {
        return lower.toMillis() + (lowerExclusive ? 1 : 0);
    }

    /** The most that a right row's time may exceed its partner's by, in milliseconds. */
    public long most() {
        return upper.toMillis() - (upperExclusive ? 1 : 0);
    }

    @Override
    public Shape shape() {
        return Shape.INTERVALS;
    }

    @Override
    public String describe() {
        return "interval join from " + bound(lower, lowerExclusive) + " to " + bound(upper, upperExclusive);
    }

    private static String bound(Duration bound, boolean exclusive) {
        return Durations.format(bound.toMillis()) + (exclusive ? " (exclusive)" : "");
    }

    @Override
    public List<Span> reach(Mark row, KeyTimes times) {
        long time = row.time();
        return List.of(
                row.side() == Side.LEFT
                        ? new Span(time + least(), time + most())
                        : new Span(time - most(), time - least()));
    }

    @Override
    public String whyApart(Mark row, Mark nearest, KeyTimes times) {
        int sign = row.side() == Side.LEFT ? 1 : -1;
        long offset = sign * (nearest.time() - row.time());
        long bound = (offset < least() ? lower : upper).toMillis();
        if (offset == bound) {
            return Rule.distance(row, nearest) + ", exactly on an exclusive bound";
        }
        String amount = Durations.format(Math.abs(bound));
        boolean tooFar = bound == 0 || (bound < 0) == (offset < bound);
        return Rule.distance(row, nearest)
                + (tooFar
                        ? ", and the bound is " + amount
                        : ", and must be at least " + amount + (sign * bound < 0 ? " earlier" : " later"));
    }

    @Override
    public boolean isDroppedByFlink(long time, long watermark) {
        return time < watermark;
    }
}
