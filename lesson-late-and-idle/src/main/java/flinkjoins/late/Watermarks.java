package flinkjoins.late;

import flinkjoins.common.model.Event;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;

/** The watermark strategies of the cases, sound and unsound. Both sides of a join get the same one. */
public final class Watermarks {

    public static WatermarkStrategy<Event> usual(Duration delay) {
        return WatermarkStrategy.<Event>forBoundedOutOfOrderness(delay)
                .withTimestampAssigner((row, previous) -> row.time().toEpochMilli());
    }

    public static WatermarkStrategy<Event> idleAfter20Seconds(Duration delay) {
        return usual(delay).withIdleness(Duration.ofSeconds(20));
    }

    public static WatermarkStrategy<Event> idleAfterAMinute(Duration delay) {
        return usual(delay).withIdleness(Duration.ofMinutes(1));
    }

    public static WatermarkStrategy<Event> followingTheClock(Duration delay) {
        return WatermarkStrategy.<Event>forGenerator(context -> new FollowTheClock(delay, context))
                .withTimestampAssigner((row, previous) -> row.time().toEpochMilli());
    }

    public static WatermarkStrategy<Event> tenSecondsSlower(Duration delay) {
        return usual(delay.plusSeconds(10));
    }

    /** To the join, this looks just like a source with one partition that never gets a row. */
    public static WatermarkStrategy<Event> stuck() {
        return WatermarkStrategy.<Event>noWatermarks()
                .withTimestampAssigner((row, previous) -> row.time().toEpochMilli());
    }

    /** Nothing can have happened after it arrived. */
    public static WatermarkStrategy<Event> cappedAtArrival(Duration delay) {
        return idleAfter20Seconds(delay)
                .withTimestampAssigner((row, previous) ->
                        Math.min(row.time().toEpochMilli(), row.arrival().toEpochMilli()));
    }

    /** Flink takes any long for milliseconds. */
    public static WatermarkStrategy<Event> inSeconds(Duration delay) {
        return usual(delay).withTimestampAssigner((row, previous) -> row.time().getEpochSecond());
    }

    private Watermarks() {}
}
