package flinkjoins.outer;

import flinkjoins.testkit.Run;
import org.junit.jupiter.api.Test;

class SolutionTest {

    @Test
    void theExerciseRunsAndExplainsItself() {
        Run.assertExplains(Exercise::main);
    }

    @Test
    void theSolutionPasses() {
        ExerciseTest.check(Solution::convertWithSecondChance);
    }

    @Test
    void oneWiderJoinIsCaught() {
        Run.assertCaught(() -> ExerciseTest.check((orders, rates) -> Solution.within(orders, rates, -2_000, 2_000)));
    }

    @Test
    void forgettingThatAnUnpricedOrderHasANewTimeIsCaught() {
        Run.assertCaught(() -> ExerciseTest.check((orders, rates) -> Solution.twoJoins(orders, rates, -2_000, 2_000)));
    }
}
