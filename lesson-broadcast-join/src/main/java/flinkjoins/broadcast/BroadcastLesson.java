package flinkjoins.broadcast;

import static flinkjoins.broadcast.AirlineData.AIRLINES;
import static flinkjoins.broadcast.AirlineData.AS_JSON;
import static flinkjoins.broadcast.AirlineData.FLIGHTS;

import flinkjoins.common.model.Flight;
import flinkjoins.runner.Lesson;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Gives each flight its airline's name, from a table that every subtask has a copy of. */
public final class BroadcastLesson {

    public static void main(String[] args) {
        // The environment: a small Flink inside this JVM. It gets one row at a time, so the race always ends alike.
        Variants variants = new Variants();
        Lesson lesson = Lesson.start(args, variants);
        lesson.stepByStep();

        // Two sources. This join ignores time, but the operators after it may need timestamps and watermarks.
        DataStream<Flight> flights = lesson.read(
                FLIGHTS,
                WatermarkStrategy.<Flight>forBoundedOutOfOrderness(lesson.maxDelay(FLIGHTS))
                        .withTimestampAssigner(
                                (flight, previous) -> flight.scheduled().toEpochMilli()));
        DataStream<AirlineChange> airlines = lesson.read(
                AIRLINES,
                WatermarkStrategy.<AirlineChange>forBoundedOutOfOrderness(lesson.maxDelay(AIRLINES))
                        .withTimestampAssigner(
                                (change, previous) -> change.time().toEpochMilli()));

        // The join. --naive and --copies choose a variant of it.
        DataStream<?> results =
                variants.areGiven() ? variants.join(flights, airlines, lesson) : nameFlights(flights, airlines);

        // The sink, which prints each result, and the wording for --explain.
        lesson.print(results, AS_JSON);
        lesson.explainBy(BroadcastRule.of(lesson, !variants.naive));

        // So far the job has only been described. This runs it.
        lesson.execute();
    }

    /** Pairs a flight with its airline's entry in the table, or else with null, once the table has loaded. */
    public static DataStream<NamedFlight> nameFlights(DataStream<Flight> flights, DataStream<AirlineChange> airlines) {
        return flights.connect(airlines.broadcast(NameWhenLoaded.TABLE, NameWhenLoaded.STATUS))
                .process(new NameWhenLoaded())
                .name("Name the airlines")
                .uid("name-airlines");
    }

    private BroadcastLesson() {}
}
