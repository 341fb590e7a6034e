package flinkjoins.sql;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.runner.input.SqlScript;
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
    void aTableMayHaveAWatermarkOfItsOwn() {
        assertThat(run(SqlScript.named("own-watermark"), "").column("rate"))
                .containsExactly("6.42", "6.33", "6.83", "6.91");
    }

    @Test
    void aQueryMaySelectTheTimeAttributesOfBothTables() {
        Run run = run(SqlScript.named("interval").replaceFirst("(?s)SELECT.*?FROM", "SELECT * FROM"), "");

        assertThat(run.column("rowtime")).hasSize(8).isEqualTo(run.column("time"));
        assertThat(run.column("rowtime0")).isEqualTo(run.column("time0"));
    }

    @Test
    void anAggregateOfAnIntervalJoinPrintsItsFinalRow() {
        String sql =
                SqlScript.named("interval").replaceFirst("(?s)SELECT.*?FROM", "SELECT COUNT(r.rate) AS pairs FROM");

        assertThat(run(sql, "").rows()).containsExactly("{\"pairs\":4}");
    }

    @Test
    void aNestedRowIsPrintedAsAnObject() {
        String sql = "SELECT CAST(ROW(total, currency) AS ROW<total DECIMAL(9, 4), code STRING>) AS price FROM orders";

        assertThat(run(sql + " WHERE currency = 'EUR'", "").rows())
                .containsExactly("{\"price\":{\"total\":80.00,\"code\":\"EUR\"}}");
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
                "SELECT 1; SELECT 2 | only its last statement may be a query",
                "CREATE TABLE t (`time` TIMESTAMP(3)) WITH ('connector' = 'course', 'input' = 'rates'); SELECT * FROM t | TIMESTAMP_LTZ(3)",
                "SET 'table.exec.state.ttl' = '1 h'; SELECT 1 | commands of Flink's SQL client",
                "SELEC 1 | Flink refuses the query",
                "-- only a comment | it has no query"
            })
    void aWrongQueryGetsOneLine(String sql, String message) {
        assertThat(run(sql, "").refusal()).contains(message);
    }

    @Test
    void aQueryWithOtherColumnsSaysThatItCannotBeExplained() {
        assertThat(run(SqlScript.named("own-watermark"), "--explain").err())
                .startsWith("note: which rows were paired is not known");
    }
}
