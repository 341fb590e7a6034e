package flinkjoins.multiway;

import static flinkjoins.multiway.MultiWayLesson.addWeather;
import static flinkjoins.multiway.MultiWayLesson.matchDepartures;

import flinkjoins.common.data.FlightData;
import flinkjoins.common.model.Departure;
import flinkjoins.common.model.Flight;
import flinkjoins.common.model.Weather;
import flinkjoins.joins.MatchJoin;
import flinkjoins.multiway.metrics.MetricsOption;
import flinkjoins.rows.BadInputException;
import flinkjoins.runner.Lesson;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.launch.OptionGroup;
import flinkjoins.runner.source.InputStreams;
import java.time.Duration;
import java.util.Locale;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The lesson's job with {@code --join}, {@code --trips} and {@code --metrics-at}. */
final class Variants extends OptionGroup {
    private enum Join {
        CHAINED,
        NAIVE,
        SALTED,
        UNION,
        SQL,
        SQL_MERGED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    @Option(
            names = "--join",
            paramLabel = "HOW",
            description = "chained (default), naive, union, salted, sql or sql-merged.")
    private Join join = Join.CHAINED;

    @Option(names = "--trips", description = "Print each flight, in place of the report.")
    private boolean printsTrips;

    @Mixin
    final MetricsOption metrics = new MetricsOption();

    @Override
    protected void check() {
        if (printsTrips && metrics.areGiven()) {
            throw new BadInputException("--metrics-at prints metrics in place of results; leave out --trips");
        } else if (join == Join.SQL_MERGED
                && EnvironmentInformation.getVersion().startsWith("1.")) {
            throw new BadInputException("--join sql-merged needs Flink 2.1 or newer");
        }
    }

    DataStream<?> results(
            Lesson lesson, DataStream<Flight> flights, DataStream<Departure> departures, DataStream<Weather> weather) {
        if (join == Join.SQL || join == Join.SQL_MERGED) {
            DataStream<Row> changes = lesson.attempt(() -> changelog(lesson, flights, departures, weather));
            return metrics.areGiven()
                    ? changes
                    : InputStreams.chain(changes, "Final rows", Types.STRING, new FinalRows());
        }
        DataStream<Trip> trips = switch (join) {
            case NAIVE -> addWeather(matchNaively(flights, departures), weather);
            case SALTED -> Salted.addWeather(matchDepartures(flights, departures), weather);
            case UNION -> Tagged.join(flights, departures, weather);
            default -> addWeather(matchDepartures(flights, departures), weather);
        };
        return printsTrips || metrics.areGiven() ? trips : DailyReport.of(trips);
    }

    void printMetrics(Lesson lesson, LessonInput<Departure> third) {
        DataStream<Flight> flights = metrics.read(lesson, FlightData.FLIGHTS);
        DataStream<Weather> weather = metrics.read(lesson, FlightData.WEATHER);
        DataStream<?> results = results(lesson, flights, metrics.read(lesson, third), weather);
        lesson.explainBy(TripRule.behind(results));
        metrics.execute(lesson, results);
    }

    /** Also prints the query's plan, with only the operators' names. */
    private DataStream<Row> changelog(
            Lesson lesson, DataStream<Flight> flights, DataStream<Departure> departures, DataStream<Weather> weather) {
        StreamTableEnvironment tables = StreamTableEnvironment.create(lesson.environment());
        Table query = new SqlJoin(tables, join == Join.SQL_MERGED).join(flights, departures, weather);
        lesson.say(query.explain()
                .replaceFirst("(?s).*Plan ==", "")
                .replaceAll("\\(.*", "")
                .strip());
        return tables.toChangelogStream(query);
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
