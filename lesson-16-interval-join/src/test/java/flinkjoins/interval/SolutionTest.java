package flinkjoins.interval;

import flinkjoins.runner.rule.Bounds;
import flinkjoins.testkit.Run;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SolutionTest {

    @Test
    void theExerciseRunsAndExplainsItself() {
        Run.assertExplains(Exercise::main);
    }

    @Test
    void theSolutionPasses() {
        ExerciseTest.check(Solution::convertAtRecentDollarRate);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "bounds measured from the rate, 0, 1000, false, true, USD",
        "an inclusive lower bound, -1000, 0, false, false, USD",
        "an exclusive upper bound, -1000, 0, true, true, USD",
        "rates into any currency, -1000, 0, true, false, ..."
    })
    void aTemptingAnswerIsCaught(
            String mistake, long lower, long upper, boolean lowerOpen, boolean upperOpen, String to) {
        Bounds bounds = new Bounds(Duration.ofMillis(lower), Duration.ofMillis(upper), lowerOpen, upperOpen);

        Run.assertCaught(() -> ExerciseTest.check((orders, rates) ->
                Variants.within(bounds, orders, rates.filter(rate -> rate.to().matches(to)))));
    }
}
