package flinkjoins.lookup;

import static flinkjoins.lookup.setup.LookupData.FLIGHTS;

import flinkjoins.common.model.Flight;
import flinkjoins.lookup.setup.DatabaseOptions;
import flinkjoins.lookup.setup.Variants;
import flinkjoins.runner.Lesson;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.AsyncDataStream;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Gives each flight its aircraft, from a table that stays in its database. */
public final class LookupLesson {

    public static void main(String[] args) {
        // The environment: a small Flink inside this JVM.
        DatabaseOptions options = new DatabaseOptions();
        Variants variants = new Variants();
        Lesson lesson = Lesson.start(args, options, variants);

        // One source. A lookup ignores timestamps and watermarks, and passes them on to the steps after it.
        DataStream<Flight> flights = lesson.read(
                FLIGHTS,
                WatermarkStrategy.<Flight>forBoundedOutOfOrderness(lesson.maxDelay(FLIGHTS))
                        .withTimestampAssigner(
                                (flight, previous) -> flight.scheduled().toEpochMilli()));

        // The database: a SQL server that the lesson starts and fills, or the one that --jdbc-url names.
        Database database = options.open(lesson);

        // The join, and a sink that prints its results. Options such as --method choose a variant of the join.
        DataStream<?> results =
                variants.areGiven() ? variants.join(lesson, flights, database) : addPlanes(flights, database);
        lesson.print(results, variants.format());

        // So far the job has only been described. This runs it.
        lesson.execute();
    }

    /** Looks up each flight's aircraft. Up to 100 flights wait at a time, and they leave in the order of arrival. */
    public static DataStream<FlightWithPlane> addPlanes(DataStream<Flight> flights, Database database) {
        AsyncLookup lookup = new AsyncLookup(database, Duration.ofHours(8));
        return AsyncDataStream.orderedWait(flights, lookup, 60, TimeUnit.SECONDS, 100)
                .name("Look up planes");
    }

    private LookupLesson() {}
}
