package flinkjoins.multiway;

import flinkjoins.common.model.Weather;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** One day's flights in one band of visibility. A flight is delayed if it leaves 15 minutes or more after its time. */
public record DailyReport(String day, String visibility, long flights, long cancelled, long delayed) {

    /** Counts the trips by their timestamp's day in New York, where a winter day starts at 05:00 UTC. */
    public static DataStream<DailyReport> of(DataStream<Trip> trips) {
        return trips.map(Counts::of)
                .keyBy(Counts::visibility)
                .window(TumblingEventTimeWindows.of(Duration.ofDays(1), Duration.ofHours(5)))
                .reduce(Counts::plus, new AddTheDay())
                .name("Count by day")
                .uid("count-by-day");
    }

    /** All that a window keeps in state. */
    public record Counts(String visibility, long flights, long cancelled, long delayed) {
        static Counts of(Trip trip) {
            Long delay = trip.delay();
            return new Counts(band(trip.weather()), 1, delay == null ? 1 : 0, delay != null && delay >= 15 ? 1 : 0);
        }

        Counts plus(Counts more) {
            return new Counts(visibility, flights + more.flights, cancelled + more.cancelled, delayed + more.delayed);
        }
    }

    private static String band(@Nullable Weather weather) {
        if (weather == null) {
            return "unknown";
        }
        return weather.visibility() < 1 ? "0-1 miles" : weather.visibility() < 5 ? "1-5 miles" : "5+ miles";
    }

    private static final class AddTheDay implements WindowFunction<Counts, DailyReport, String, TimeWindow> {
        private static final long serialVersionUID = 1L;

        @Override
        public void apply(String visibility, TimeWindow window, Iterable<Counts> sums, Collector<DailyReport> out) {
            LocalDate day = LocalDate.ofInstant(Instant.ofEpochMilli(window.getStart()), ZoneOffset.UTC);
            Counts sum = sums.iterator().next();
            out.collect(new DailyReport(day.toString(), visibility, sum.flights, sum.cancelled, sum.delayed));
        }
    }
}
