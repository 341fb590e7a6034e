package flinkjoins.late;

import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;

/** The watermark strategies of the cases, sound and unsound. Both sides of a join get the same strategy. */
public final class Watermarks {

    public static <T extends Timed> WatermarkStrategy<T> usual(Duration delay) {
        return WatermarkStrategy.<T>forBoundedOutOfOrderness(delay)
                .withTimestampAssigner((row, previous) -> row.time().toEpochMilli());
    }

    public static <T extends Timed> WatermarkStrategy<T> idleAfter20Seconds(Duration delay) {
        return Watermarks.<T>usual(delay).withIdleness(Duration.ofSeconds(20));
    }

    public static <T extends Timed> WatermarkStrategy<T> idleAfterAMinute(Duration delay) {
        return Watermarks.<T>usual(delay).withIdleness(Duration.ofMinutes(1));
    }

    public static <T extends Timed> WatermarkStrategy<T> followingTheClock(Duration delay) {
        return WatermarkStrategy.<T>forGenerator(context -> new FollowTheClock<>(delay, context))
                .withTimestampAssigner((row, previous) -> row.time().toEpochMilli());
    }

    public static <T extends Timed> WatermarkStrategy<T> tenSecondsSlower(Duration delay) {
        return usual(delay.plusSeconds(10));
    }

    /** Makes no watermarks. To the join, that looks like a source with one partition that never gets a row. */
    public static <T extends Timed> WatermarkStrategy<T> stuck(Duration unused) {
        return WatermarkStrategy.<T>noWatermarks()
                .withTimestampAssigner((row, previous) -> row.time().toEpochMilli());
    }

    /** Caps each timestamp at the row's arrival, because nothing can have happened after it arrived. */
    public static <T extends Timed> WatermarkStrategy<T> cappedAtArrival(Duration delay) {
        return Watermarks.<T>idleAfter20Seconds(delay)
                .withTimestampAssigner((row, previous) ->
                        Math.min(row.time().toEpochMilli(), row.arrives().toEpochMilli()));
    }

    /** Gives Flink seconds, by mistake. Flink reads every timestamp as milliseconds. */
    public static <T extends Timed> WatermarkStrategy<T> inSeconds(Duration delay) {
        return Watermarks.<T>usual(delay)
                .withTimestampAssigner((row, previous) -> row.time().getEpochSecond());
    }

    private Watermarks() {}
}
