package flinkjoins.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.runner.input.SqlScript;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Run;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Wherever a query can read {@code rowtime}, it is the row's real time, and no row is lost for that. */
@Timeout(300)
class RowtimeTest {
    private static final String INTERVAL = SqlScript.named("interval");
    /** The lesson's eight columns, and a result only if rowtime is real. */
    private static final String COMPARES = INTERVAL + "WHERE o.rowtime = o.`time`";

    private static final String RATE_AT_1 = "from,to,rate,time\nCNY,USD,2,1";
    private static final String EARLY = Inputs.of("orderNo,currency,total,time\nA,CNY,1,-400", RATE_AT_1);

    private static Run run(String sql, String options) {
        return Run.of(SqlJoinsLesson::main, "--query '" + Inputs.save(sql, ".sql") + "' " + options);
    }

    private static Run runOnTypedOrder(String sql, String order) throws IOException {
        try (ServerSocket orders = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            String inputs = "--left socket://127.0.0.1:" + orders.getLocalPort() + " --right '"
                    + Inputs.save(RATE_AT_1, ".csv") + "'";
            CompletableFuture<Run> run =
                    CompletableFuture.supplyAsync(() -> run(sql, inputs), task -> new Thread(task).start());
            orders.setSoTimeout(120_000);
            try (Socket typist = orders.accept()) {
                typist.getOutputStream().write((order + "\n").getBytes(UTF_8));
            }
            return run.join();
        }
    }

    @Test
    void rowtimeIsRealInFiles() {
        Run run = run(INTERVAL.replaceFirst("(?s)SELECT.*?FROM", "SELECT o.rowtime, o.`time` FROM"), "");

        assertThat(run.column("rowtime"))
                .hasSize(8)
                .contains("2020-05-12T02:18:26Z")
                .isEqualTo(run.column("time"));
    }

    @Test
    void rowtimeIsRealInTypedRowsFromTheFirstMillisecondAfter1970() throws IOException {
        assertThat(runOnTypedOrder(COMPARES, "A,CNY,1,1").column("rate")).containsExactly("2.00");
    }

    @Test
    void aTypedRowAt1970IsJoinedIfOnlyTheBoundsReadRowtimeAndElseRefused() throws IOException {
        assertThat(runOnTypedOrder(INTERVAL, "A,CNY,1,0").column("rate")).containsExactly("2.00");

        Run refused = runOnTypedOrder(COMPARES, "A,CNY,1,0");
        assertThat(refused.exitCode()).isEqualTo(2);
        assertThat(refused.err()).contains("cannot join a row at 1970-01-01T00:00:00Z");
    }

    @Test
    void aQueryWithOtherColumnsJoinsRowsBefore1970() {
        String sql = INTERVAL.replaceFirst("(?s)SELECT.*?FROM", "SELECT o.`time`, r.rate FROM") + "WHERE o.total > 0";

        assertThat(run(sql, EARLY).rows()).containsExactly("{\"time\":\"1969-12-31T23:59:59.600Z\",\"rate\":2.00}");
    }

    @Test
    void aQueryThatCountsPairsJoinsRowsBefore1970() {
        String sql = INTERVAL.replaceFirst("(?s)SELECT.*?FROM", "SELECT COUNT(r.rate) AS pairs FROM");

        assertThat(run(sql, EARLY).column("pairs")).containsExactly("1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            o.`time` AS orderTime | o.rowtime AS orderTime
            (?s)SELECT.*?FROM     | SELECT * FROM
            (?s)SELECT.*?FROM     | SELECT MAX(r.rowtime) AS newest FROM
            \\z                   | WHERE EXTRACT(YEAR FROM o.rowtime) < 2000
            ON o.currency         | ON o.rowtime < r.`time` AND o.currency
            FROM orders o         | FROM (SELECT orderNo, currency, total, rowtime AS `time`, rowtime FROM orders) o
            """)
    void rowsBefore1970AreRefusedIfTheQueryReadsRowtime(String part, String replacement) {
        assertThat(run(INTERVAL.replaceFirst(part, replacement), EARLY).refusal())
                .contains("cannot join a row at 1969-12-31T23:59:59.600Z");
    }

    @Test
    void rowsBefore1970AreRefusedIfAWatermarkIsMadeOfRowtimeOrShown() {
        assertThat(run(SqlScript.named("own-watermark"), EARLY).refusal()).contains("give the rows later times");
        assertThat(run(INTERVAL, EARLY + "--ui").err()).contains("cannot join a row", "without --ui");
    }
}
