package flinkjoins.lookup.setup;

import static flinkjoins.lookup.setup.LookupData.AS_JSON;
import static java.util.concurrent.TimeUnit.SECONDS;

import flinkjoins.common.model.Flight;
import flinkjoins.joins.AsOfJoin;
import flinkjoins.lookup.AsyncLookup;
import flinkjoins.lookup.BlockingLookup;
import flinkjoins.lookup.Database;
import flinkjoins.lookup.FlightWithPlane;
import flinkjoins.lookup.Plane;
import flinkjoins.rows.BadInputException;
import flinkjoins.runner.Lesson;
import flinkjoins.runner.launch.OptionGroup;
import flinkjoins.runner.output.ResultFormat;
import flinkjoins.runner.rule.AsOfRule;
import java.time.Duration;
import java.time.ZoneId;
import org.apache.flink.streaming.api.datastream.AsyncDataStream;
import org.apache.flink.streaming.api.datastream.DataStream;
import picocli.CommandLine.Option;

/** The lesson's join with {@code --method}, {@code --cache} and {@code --as-it-happened}. */
public final class Variants extends OptionGroup {
    private enum Method {
        ORDERED,
        UNORDERED,
        BLOCKING,
        TEMPORAL
    }

    @Option(
            names = "--method",
            paramLabel = "METHOD",
            description = "ordered (default) or unordered async calls, a blocking map, or a temporal join.")
    private Method method = Method.ORDERED;

    @Option(names = "--cache", paramLabel = "D", description = "How long the cache keeps an answer. Default: 8h.")
    private Duration timeToLive = Duration.ofHours(8);

    @Option(
            names = "--as-it-happened",
            description = "Change the table, and expire the cache, as the flights' times pass.")
    private boolean asItHappened;

    @Option(names = "--unsorted", description = "Print the results in the order in which they leave the join.")
    private boolean unsorted;

    @Override
    protected void check() {
        if (timeToLive.isNegative()) {
            throw new BadInputException("--cache must not be negative");
        } else if (isGiven("--cache") && (method == Method.BLOCKING || method == Method.TEMPORAL)) {
            throw new BadInputException("only the async lookups have a cache; leave out --cache, or --method");
        } else if (asItHappened && isGiven("--method")) {
            throw new BadInputException("--as-it-happened takes one flight at a time; leave out --method");
        } else if (method == Method.TEMPORAL && options().areGiven()) {
            throw new BadInputException(
                    "a temporal join asks no database; leave out --jdbc-url, --latency and --failures");
        }
    }

    public DataStream<?> join(Lesson lesson, DataStream<Flight> flights, Database database) {
        if (asItHappened) {
            return flights.map(new AsItHappened(database, timeToLive, options().history()))
                    .setParallelism(1);
        }
        AsyncLookup lookup = new AsyncLookup(database, timeToLive);
        return switch (method) {
            case ORDERED -> AsyncDataStream.orderedWait(flights, lookup, 60, SECONDS, 100);
            case UNORDERED -> AsyncDataStream.unorderedWait(flights, lookup, 60, SECONDS, 100);
            case BLOCKING -> flights.map(new BlockingLookup(database));
            case TEMPORAL -> {
                lesson.explainBy(new AsOfRule(null));
                yield AsOfJoin.of(
                                flights.keyBy(LookupData::keyOf),
                                options().changes().keyBy(Plane::tailnum))
                        .leftOuter()
                        .apply(FlightWithPlane::of);
            }
        };
    }

    public ResultFormat<Object> format() {
        return unsorted ? new InOrderOfLeaving() : AS_JSON;
    }

    private DatabaseOptions options() {
        return group(DatabaseOptions.class);
    }

    /** The runner sorts results by time, so this numbers them with times that lie beyond every row's. */
    private static final class InOrderOfLeaving implements ResultFormat<Object> {
        private static final long serialVersionUID = 1L;

        private long next = Long.MAX_VALUE / 2;

        @Override
        public String line(Object result, ZoneId zone) {
            return AS_JSON.line(result, zone);
        }

        @Override
        public long sortTime(Object result, long timestamp) {
            return next++;
        }
    }
}
