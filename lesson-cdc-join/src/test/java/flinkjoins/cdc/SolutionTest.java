package flinkjoins.cdc;

import flinkjoins.runner.input.SqlScript;
import flinkjoins.testkit.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SolutionTest {

    @Test
    void theSolutionPasses() {
        ExerciseTest.check(SqlScript.named("solution"));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = ';', textBlock = """
            the city at the order's last change; (?s)placed_orders(.*)placed_at; orders$1changed_at
            cancelled orders stay;               FROM orders;                    FROM placed_orders
            orders without a customer vanish;    LEFT JOIN;                      JOIN
            """)
    void aTemptingAnswerIsCaught(String mistake, String part, String replacement) {
        Run.assertCaught(() -> ExerciseTest.check(SqlScript.named("solution").replaceAll(part, replacement)));
    }
}
