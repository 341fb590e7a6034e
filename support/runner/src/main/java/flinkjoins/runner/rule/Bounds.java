package flinkjoins.runner.rule;

import flinkjoins.rows.Durations;
import java.io.Serializable;
import java.time.Duration;

/** An interval join's bounds, measured from the left row: {@code left + lower <= right <= left + upper}. */
public record Bounds(Duration lower, Duration upper, boolean lowerExclusive, boolean upperExclusive)
        implements Serializable {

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

    String describe() {
        return " from " + bound(lower, lowerExclusive) + " to " + bound(upper, upperExclusive);
    }

    private static String bound(Duration bound, boolean exclusive) {
        return Durations.format(bound.toMillis()) + (exclusive ? " (exclusive)" : "");
    }
}
