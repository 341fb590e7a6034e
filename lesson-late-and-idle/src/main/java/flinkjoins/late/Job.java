package flinkjoins.late;

import flinkjoins.common.model.Event;
import flinkjoins.common.rule.Bounds;
import flinkjoins.common.rule.Rule;
import flinkjoins.common.rule.WindowRule;
import flinkjoins.common.run.Lesson;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;

/** A watermark strategy and a join, with the rule by which {@code --explain} words what they do. */
record Job(Function<Duration, WatermarkStrategy<Event>> strategy, Join join, Rule rule) {

    interface Join extends BiFunction<DataStream<Booking>, DataStream<Payment>, DataStream<Outcome>> {}

    static Job windowJoin(TumblingEventTimeWindows windows) {
        return new Job(
                Watermarks::usual,
                (bookings, payments) -> WindowJoins.dropLateRows(bookings, payments, windows),
                new WindowRule(windows));
    }

    static Job lenientJoin(Duration lateness) {
        return new Job(
                Watermarks::usual,
                (bookings, payments) -> WindowJoins.allowLateRows(bookings, payments, lateness),
                new LenientRule(new WindowRule(WindowJoins.TEN_SECONDS), lateness));
    }

    static Job intervalJoin(Duration limit, Lesson.Join<Booking, Payment, Outcome, Duration> join) {
        return new Job(
                Watermarks::usual,
                (bookings, payments) -> join.apply(bookings, payments, limit),
                new Bounds(Duration.ZERO, limit, false, false));
    }

    Job watermarks(Function<Duration, WatermarkStrategy<Event>> other) {
        return new Job(other, join, rule);
    }

    Job join(Join other) {
        return new Job(strategy, other, rule);
    }
}
