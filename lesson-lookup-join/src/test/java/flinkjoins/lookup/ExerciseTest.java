package flinkjoins.lookup;

import static flinkjoins.lookup.setup.LookupData.FLIGHTS;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.github.benmanes.caffeine.cache.Caffeine;
import flinkjoins.common.model.Flight;
import flinkjoins.runner.Lesson;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Run;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.datastream.AsyncDataStream;
import org.apache.flink.streaming.api.functions.async.ResultFuture;
import org.apache.flink.streaming.api.functions.async.RichAsyncFunction;
import org.junit.jupiter.api.Test;

class ExerciseTest {
    static final Database UNUSED = new Database("none", null);

    /** Caffeine would log the scripted failure, and bury the test's own message. */
    private static final Logger CAFFEINE = Logger.getLogger("com.github.benmanes.caffeine");

    @Test
    void tellsNoAnswerFromNoSuchAircraft() {
        check(new Exercise(UNUSED));
    }

    static void check(AsyncLookup answer) {
        CAFFEINE.setLevel(Level.OFF);
        String inputs = Inputs.of("""
                id,carrier,number,tailnum,origin,dest,scheduled
                1,UA,1,KNOWN,EWR,ORD,2013-02-07T10:00:00Z
                2,UA,2,UNKNOWN,EWR,ORD,2013-02-07T11:00:00Z
                3,UA,3,,EWR,ORD,2013-02-07T12:00:00Z
                4,UA,4,FAILS,EWR,ORD,2013-02-07T13:00:00Z
                5,UA,5,HANGS,EWR,ORD,2013-02-07T14:00:00Z
                """, "");
        Run.Program job = args -> {
            Lesson lesson = Lesson.start(args);
            lesson.print(
                    AsyncDataStream.orderedWait(lesson.read(FLIGHTS), new Scripted(answer), 500, MILLISECONDS),
                    (result, zone) -> "tail number " + result.flight().tailnum() + ": " + result.lookup());
            lesson.execute();
        };
        Run.of(job, inputs).assertRows("""
                tail number KNOWN: FOUND
                tail number UNKNOWN: NOT_IN_TABLE
                tail number null: NO_TAIL_NUMBER
                tail number FAILS: NO_ANSWER
                tail number HANGS: NO_ANSWER
                """);
    }

    /** Runs an answer with lookups that end as their tail numbers say. */
    private static final class Scripted extends RichAsyncFunction<Flight, FlightWithPlane> {
        private static final long serialVersionUID = 1L;

        private final AsyncLookup answer;

        Scripted(AsyncLookup answer) {
            this.answer = answer;
        }

        @Override
        public void open(OpenContext context) {
            answer.cache = Caffeine.newBuilder().buildAsync((tailnum, threads) -> switch (tailnum) {
                case "KNOWN" -> completedFuture(Optional.of(new Plane(tailnum, "A320", 150, null)));
                case "UNKNOWN" -> completedFuture(Optional.empty());
                case "FAILS" -> failedFuture(new SQLException("the database is down"));
                default -> new CompletableFuture<>();
            });
        }

        @Override
        public void asyncInvoke(Flight flight, ResultFuture<FlightWithPlane> result) {
            answer.asyncInvoke(flight, result);
        }

        @Override
        public void timeout(Flight flight, ResultFuture<FlightWithPlane> result) throws Exception {
            answer.timeout(flight, result);
        }
    }
}
