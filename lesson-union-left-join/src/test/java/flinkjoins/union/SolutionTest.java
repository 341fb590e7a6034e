package flinkjoins.union;

import flinkjoins.testkit.Run;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;

class SolutionTest {

    @Test
    void theExerciseRunsAndExplainsItself() {
        Run.assertExplains(Exercise::main);
    }

    @Test
    void theSolutionPasses() {
        ExerciseTest.check(Solution::pairOff);
    }

    @Test
    void trustingTheOrderOfArrivalIsCaught() {
        Run.assertCaught(() -> ExerciseTest.check(rows ->
                Solution.inTurn(StreamSupport.stream(rows.spliterator(), false).toList())));
    }

    @Test
    void losingTheNamesThatAreLeftOverIsCaught() {
        Run.assertCaught(() -> ExerciseTest.check(rows ->
                Solution.pairOff(rows).stream().filter(row -> row.age() != null).toList()));
    }
}
