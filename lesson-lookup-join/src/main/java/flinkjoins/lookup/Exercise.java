package flinkjoins.lookup;

import static flinkjoins.lookup.setup.LookupData.AS_JSON;
import static flinkjoins.lookup.setup.LookupData.FLIGHTS;

import flinkjoins.common.model.Flight;
import flinkjoins.lookup.setup.DatabaseOptions;
import flinkjoins.runner.Lesson;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.flink.streaming.api.datastream.AsyncDataStream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.async.ResultFuture;

/** The exercise at the end of this lesson's README: a lookup that goes on without the database, and says so. */
@SuppressWarnings("FutureReturnValueIgnored") // The future ends by completing the result.
public final class Exercise extends AsyncLookup {
    private static final long serialVersionUID = 1L;

    Exercise(Database database) {
        super(database, Duration.ofHours(8));
    }

    @Override
    public void asyncInvoke(Flight flight, ResultFuture<FlightWithPlane> result) {
        if (flight.tailnum() == null) {
            result.complete(List.of(FlightWithPlane.of(flight, null)));
            return;
        }
        // Your turn: this takes a failure for "no such aircraft". Give such a flight Lookup.NO_ANSWER.
        cache.get(flight.tailnum())
                .exceptionally(failure -> Optional.empty())
                .thenAccept(plane -> result.complete(List.of(FlightWithPlane.of(flight, plane.orElse(null)))));
    }

    @Override
    public void timeout(Flight flight, ResultFuture<FlightWithPlane> result) {
        // Your turn: Flink calls this when a flight has waited too long. As it stands, the flight is lost.
        result.complete(List.of());
    }

    /** Runs your answer. It takes --failures, --latency, --explain and the other options of every lesson. */
    public static void main(String[] args) {
        DatabaseOptions options = new DatabaseOptions();
        Lesson lesson = Lesson.start(args, options);
        DataStream<Flight> flights = lesson.read(FLIGHTS);
        Exercise answer = new Exercise(options.open(lesson));
        lesson.print(AsyncDataStream.orderedWait(flights, answer, 5, TimeUnit.SECONDS, 100), AS_JSON);
        lesson.execute();
    }
}
