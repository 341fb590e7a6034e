package flinkjoins.multiway;

import flinkjoins.common.model.Departure;
import flinkjoins.common.model.Flight;
import flinkjoins.testkit.Run;
import java.nio.file.Path;
import java.util.function.BiFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SolutionTest {
    @TempDir
    private Path folder;

    @Test
    void theSolutionPasses() {
        ExerciseTest.check(Solution::join, folder);
    }

    @Test
    void goingByTheScheduledTimeIsCaught() {
        assertCaught(MultiWayLesson::matchDepartures);
    }

    @Test
    void goingByTheLaterOfTheTwoTimesIsCaught() {
        assertCaught(Variants::matchNaively);
    }

    private void assertCaught(BiFunction<DataStream<Flight>, DataStream<Departure>, DataStream<Outcome>> match) {
        Run.assertCaught(() -> ExerciseTest.check(
                (flights, departures, weather) -> MultiWayLesson.addWeather(
                        match.apply(flights, departures).filter(outcome -> outcome.departure() != null), weather),
                folder));
    }
}
