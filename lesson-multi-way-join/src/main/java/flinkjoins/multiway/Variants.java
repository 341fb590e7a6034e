package flinkjoins.multiway;

import flinkjoins.common.data.FlightData;
import flinkjoins.common.model.Departure;
import flinkjoins.common.model.Flight;
import flinkjoins.common.model.Weather;
import flinkjoins.joins.MatchJoin;
import flinkjoins.multiway.metrics.MetricsOption;
import flinkjoins.rows.BadInputException;
import flinkjoins.runner.launch.OptionGroup;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The lesson's job with {@code --join}, {@code --trips} and {@code --metrics-at}. */
final class Variants extends OptionGroup {
    private enum Join {
        CHAINED,
        NAIVE,
        SALTED,
        UNION
    }

    @Option(names = "--join", paramLabel = "HOW", description = "chained (default), naive, union or salted.")
    private Join join = Join.CHAINED;

    @Option(names = "--trips", description = "Print each flight, in place of the report.")
    private boolean printsTrips;

    @Mixin
    private final MetricsOption metrics = new MetricsOption();

    @Override
    protected void check() {
        if (printsTrips && metrics.areGiven()) {
            throw new BadInputException("--metrics-at prints metrics in place of results; leave out --trips");
        }
    }

    DataStream<?> results(DataStream<Flight> flights, DataStream<Departure> departures, DataStream<Weather> weather) {
        if (metrics.areGiven()) {
            return metrics.of(trips(
                    metrics.stop(flights, FlightData.FLIGHTS),
                    metrics.stop(departures, FlightData.DEPARTURES),
                    metrics.stop(weather, FlightData.WEATHER)));
        }
        DataStream<Trip> trips = trips(flights, departures, weather);
        return printsTrips ? trips : DailyReport.of(trips);
    }

    private DataStream<Trip> trips(
            DataStream<Flight> flights, DataStream<Departure> departures, DataStream<Weather> weather) {
        return switch (join) {
            case CHAINED -> MultiWayLesson.addWeather(MultiWayLesson.matchDepartures(flights, departures), weather);
            case NAIVE -> MultiWayLesson.addWeather(matchNaively(flights, departures), weather);
            case SALTED -> Salted.addWeather(MultiWayLesson.matchDepartures(flights, departures), weather);
            case UNION -> Tagged.join(flights, departures, weather);
        };
    }

    /** The lesson's first join without {@code keepLeftTime()}. */
    static DataStream<Outcome> matchNaively(DataStream<Flight> flights, DataStream<Departure> departures) {
        return MatchJoin.of(flights.keyBy(Flight::id), departures.keyBy(Departure::id))
                .between(Duration.ofHours(-1), Duration.ofHours(15))
                .leftOuter()
                .apply(Outcome::of)
                .name("Match departures");
    }
}
