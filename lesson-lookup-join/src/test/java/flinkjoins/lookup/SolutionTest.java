package flinkjoins.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.common.model.Flight;
import flinkjoins.testkit.Run;
import java.util.List;
import org.apache.flink.streaming.api.functions.async.ResultFuture;
import org.junit.jupiter.api.Test;

class SolutionTest {

    @Test
    void theSolutionPasses() {
        ExerciseTest.check(new Solution(ExerciseTest.UNUSED));
    }

    @Test
    void theExercisesMainAsksTheBuiltInDatabase() {
        assertThat(Run.of(Exercise::main, "--explain").err()).startsWith("lookup join");
    }

    @Test
    void takingATimeoutForNoSuchAircraftIsCaught() {
        Run.assertCaught(() -> ExerciseTest.check(new TimeoutIsUnknown()));
    }

    private static final class TimeoutIsUnknown extends Solution {
        private static final long serialVersionUID = 1L;

        TimeoutIsUnknown() {
            super(ExerciseTest.UNUSED);
        }

        @Override
        public void timeout(Flight flight, ResultFuture<FlightWithPlane> result) {
            result.complete(List.of(FlightWithPlane.of(flight, null)));
        }
    }
}
