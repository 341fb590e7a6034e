package flinkjoins.sql;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flinkjoins.runner.input.SqlScript;
import flinkjoins.testkit.Run;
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
        ExerciseTest.check(SqlScript.named("solution"));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '"',
            value = {
                "the total tested in ON; WHERE r.rate IS NULL AND (.*); AND $1 WHERE r.rate IS NULL",
                "the target currency tested in WHERE; (?s)(AND r.`to` = 'USD')(.*); $2 $1",
                "rates into any currency; = 'USD'; IS NOT NULL"
            })
    void aTemptingAnswerIsCaught(String mistake, String part, String replacement) {
        Run.assertCaught(() -> ExerciseTest.check(solutionWith(part, replacement)));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '"',
            value = {
                "no time attribute; rowtime; `time`",
                "NOT EXISTS; (?s).*ON (.*)WHERE.*; SELECT * FROM orders o WHERE NOT EXISTS (SELECT * FROM rates r WHERE $1)"
            })
    void anAnswerThatTakesAlertsBackIsRefused(String mistake, String part, String replacement) {
        assertThatThrownBy(() -> ExerciseTest.check(solutionWith(part, replacement)))
                .hasMessageContaining("doesn't support consuming update and delete changes");
    }

    private static String solutionWith(String part, String replacement) {
        return SqlScript.named("solution").replaceAll(part, replacement);
    }
}
