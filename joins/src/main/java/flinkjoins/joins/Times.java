package flinkjoins.joins;

import static org.apache.flink.util.Preconditions.checkArgument;

import java.time.Duration;

/** Arithmetic on timestamps and durations in milliseconds. */
final class Times {
    /** Leaves room to move a bound by a millisecond and to negate it. */
    private static final Duration LONGEST = Duration.ofMillis(Long.MAX_VALUE - 2);

    private Times() {}

    /** Adds, and stops at the ends of time rather than overflow. */
    static long plus(long time, long millis) {
        long sum = time + millis;
        if (((time ^ sum) & (millis ^ sum)) < 0) {
            return millis < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        return sum;
    }

    static void checkWholeMillis(String what, Duration duration) {
        checkArgument(
                duration.compareTo(LONGEST) <= 0 && duration.compareTo(LONGEST.negated()) >= 0,
                "The %s, %s, is too long to count in milliseconds",
                what,
                duration);
        checkArgument(
                duration.equals(Duration.ofMillis(duration.toMillis())),
                "The %s, %s, has a part of a millisecond, but Flink's timestamps are whole milliseconds",
                what,
                duration);
    }
}
