package flinkjoins.multiway;

import static flinkjoins.common.data.FlightData.WEATHER;
import static flinkjoins.multiway.TripData.FLIGHTS;

import flinkjoins.common.model.Departure;
import flinkjoins.common.model.Flight;
import flinkjoins.common.model.Weather;
import flinkjoins.joins.AsOfJoin;
import flinkjoins.joins.MatchJoin;
import flinkjoins.runner.Lesson;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Joins the schedule to the departures and to the weather, and counts cancellations and delays by visibility. */
public final class MultiWayLesson {

    public static void main(String[] args) {
        // The environment: a small Flink inside this JVM.
        DeparturesOption third = new DeparturesOption();
        Variants variants = new Variants();
        Lesson lesson = Lesson.start(args, third, variants);
        if (variants.metrics.areGiven()) {
            variants.printMetrics(lesson, third.input());
            return;
        }

        // Three sources, each with its own timestamps and watermarks. --max-delay is 10 hours unless you change it.
        DataStream<Flight> flights = lesson.read(
                FLIGHTS,
                WatermarkStrategy.<Flight>forBoundedOutOfOrderness(lesson.maxDelay(FLIGHTS))
                        .withTimestampAssigner(
                                (flight, previous) -> flight.scheduled().toEpochMilli()));
        DataStream<Weather> weather = lesson.read(
                WEATHER,
                WatermarkStrategy.<Weather>forBoundedOutOfOrderness(lesson.maxDelay(WEATHER))
                        .withTimestampAssigner(
                                (report, previous) -> report.time().toEpochMilli()));
        DataStream<Departure> departures = lesson.read(
                third.input(),
                WatermarkStrategy.<Departure>forBoundedOutOfOrderness(lesson.maxDelay(third.input()))
                        .withTimestampAssigner(
                                (departure, previous) -> departure.departed().toEpochMilli()));

        // Two joins and a window. Options such as --join choose a variant of them.
        DataStream<?> results = variants.areGiven()
                ? variants.results(lesson, flights, departures, weather)
                : DailyReport.of(addWeather(matchDepartures(flights, departures), weather));

        // The sink, which prints each result, and the wording for --explain.
        lesson.print(results, TripData.AS_JSON);
        lesson.explainBy(TripRule.behind(results));

        // So far the job has only been described. This runs it.
        lesson.execute();
    }

    /** Pairs a flight with its departure, or with null if it has not left after 15 hours. */
    public static DataStream<Outcome> matchDepartures(DataStream<Flight> flights, DataStream<Departure> departures) {
        return MatchJoin.of(flights.keyBy(Flight::id), departures.keyBy(Departure::id))
                .between(Duration.ofHours(-1), Duration.ofHours(15))
                .leftOuter()
                .keepLeftTime()
                .apply((flight, departure) -> Outcome.of(flight, departure))
                .name("Match departures")
                .uid("match-departures");
    }

    /** Adds the airport's newest weather report at the outcome's timestamp, unless that is over 3 hours old. */
    public static DataStream<Trip> addWeather(DataStream<Outcome> outcomes, DataStream<Weather> weather) {
        return AsOfJoin.of(outcomes.keyBy(outcome -> outcome.flight().origin()), weather.keyBy(Weather::origin))
                .maxAge(Duration.ofHours(3))
                .leftOuter()
                .apply((outcome, report) -> Trip.of(outcome.flight(), outcome.departure(), report))
                .name("Add the weather")
                .uid("add-weather");
    }

    private MultiWayLesson() {}
}
