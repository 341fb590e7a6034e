package flinkjoins.sql;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.runner.input.SqlScript;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Repository;
import flinkjoins.testkit.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(300)
class OwnQueryTest {
    @TempDir
    private Path folder;

    private Run run(String sql, String options) {
        Path file = Repository.write(folder.resolve("own.sql"), sql);
        return Run.of(SqlJoinsLesson::main, "--query '" + file + "' " + options);
    }

    @Test
    void rowtimeIsTheRowsRealTimeInAnIntervalJoin() {
        Run run = run(
                SqlScript.named("interval").replaceFirst("(?s)SELECT.*?FROM", "SELECT o.rowtime, o.`time` FROM"),
                "--explain");

        assertThat(run.column("rowtime"))
                .hasSize(8)
                .contains("2020-05-12T02:18:26Z")
                .isEqualTo(run.column("time"));
        assertThat(run.err()).startsWith("note: which rows were paired is not known");
    }

    @Test
    void aTableMayHaveAWatermarkOfItsOwn() {
        assertThat(run(SqlScript.named("own-watermark"), "").column("rate"))
                .containsExactly("6.42", "6.33", "6.83", "6.91");
    }

    @Test
    void anUpdatingQueryPrintsItsFinalRowsOrItsChangelog() {
        String counts = "SELECT currency, COUNT(*) AS orders FROM orders GROUP BY currency";

        assertThat(run(counts, "").rows())
                .containsExactly("{\"currency\":\"CNY\",\"orders\":7}", "{\"currency\":\"EUR\",\"orders\":1}");
        assertThat(run(counts, "--changelog").column("op")).startsWith("insert", "delete", "insert");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SELECT nothing FROM orders | Column 'nothing' not found",
                "SELEC 1 | Flink refuses the query",
                "-- only a comment | it has no query"
            })
    void aWrongQueryGetsOneLine(String sql, String message) {
        assertThat(run(sql, "").refusal()).contains(message);
    }

    @Test
    void anIntervalJoinThatWouldMissRowsBefore1970IsRefused() {
        String inputs = Inputs.of("orderNo,currency,total,time\nA,CNY,1,0", "from,to,rate,time\nCNY,USD,1,0");

        assertThat(run(SqlScript.named("own-watermark"), inputs).refusal()).contains("give them later times");
    }
}
