package flinkjoins.sql;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.Fixture;
import flinkjoins.testkit.Golden;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.LessonContract;
import flinkjoins.testkit.Oracle;
import flinkjoins.testkit.Repository;
import flinkjoins.testkit.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlJoinsLessonTest extends LessonContract {
    private static final String DEFAULTS = "--join interval --type left --window tumbling:1s ";
    private static final String ORDERS = "orderNo,currency,total,time\n";
    private static final String RATES = "from,to,rate,time\n";

    SqlJoinsLessonTest() {
        super(
                "lesson-sql-joins",
                SqlJoinsLesson::main,
                Fixture.MORE_ORDERS,
                DEFAULTS,
                "--type full",
                "--type right --lower=-2s --upper=-500ms --exclusive=lower",
                "--type full --lower=500ms --upper=1s --exclusive=none",
                "--join window --type full --window tumbling:1500ms",
                "--join temporal --max-age 1500ms",
                "--join regular --type full");
    }

    @ParameterizedTest
    @CsvSource({
        "interval, IntervalJoin, interval join from -500 ms (exclusive) to 500 ms (exclusive)",
        "interval --lower=-2s --upper=101s --exclusive=none, IntervalJoin, interval join from -2 s to 101 s",
        "window, WindowJoin, join in tumbling windows of 1 s",
        "temporal, TemporalJoin, as-of join;",
        "temporal --max-age 1s, TemporalJoin, as-of join with a maximum age of 1 s",
        "regular, Join, regular join;",
        "accidental, Join, regular join that looks like an interval join from -500 ms (exclusive)"
    })
    void planNamesTheJoinAndTheExplanationFollowsIt(String join, String operator, String explained) {
        assertThat(run("--plan --explain --join " + join).err())
                .containsPattern("\\b" + operator + "\\(.*joinType=\\[LeftOuterJoin]")
                .contains("\n" + explained)
                .doesNotContain("note:");
    }

    @ParameterizedTest
    @CsvSource({"default, lesson-outer-interval-join", "temporal, lesson-temporal-join"})
    void goldenFileHasTheSameBytesAsTheDataStreamLessons(String name, String lesson) {
        assertThat(Repository.ROOT.resolve("lesson-sql-joins/golden/" + name + ".jsonl"))
                .hasSameBinaryContentAs(Repository.ROOT.resolve(lesson + "/golden/default.jsonl"));
    }

    @Test
    void changelogInsertsANullRowDeletesItAndInsertsThePair() {
        String arguments =
                "--join regular --left lesson-sql-joins/data/one-order.csv --right lesson-sql-joins/data/one-rate.csv";
        Run run = run(arguments + " --changelog");
        List<String> table = new ArrayList<>();
        for (String change : run.rows()) {
            String row = change.replaceFirst("\"op\":\"\\w+\",", "");
            assertThat(change.contains("insert") ? table.add(row) : table.remove(row))
                    .isTrue();
        }

        assertThat(run.column("op")).containsExactly("insert", "delete", "insert");
        assertThat(table).isEqualTo(new Oracle(Fixture.MORE_ORDERS, arguments).rows());
        new Golden(Repository.ROOT.resolve("lesson-sql-joins/golden/changelog.jsonl"), "").assertPrinted(run);
    }

    @Test
    void aChangelogOfTooManyRowsIsRefused() {
        String inputs = Inputs.of(ORDERS + "A,CNY,1,1000\n".repeat(1_001), RATES);

        assertThat(run(inputs + "--join regular --changelog").refusal()).contains("at most 1,000 rows");
    }

    @Test
    void aLateRateStillServesTheTemporalJoin() {
        runLikeTheReference(Fixture.MORE_ORDERS.randomInputs(5, 5) + "--join temporal --max-delay 9s");
    }

    @Test
    void accidentalRegularJoinEndsWithTheIntervalJoinsRows() {
        String arguments = Fixture.MORE_ORDERS.randomInputs(3, 3) + "--type full";

        run(arguments + " --join accidental").assertRows(new Oracle(Fixture.MORE_ORDERS, DEFAULTS + arguments).rows());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--type full --lower=-1s --upper=0ms --exclusive=none",
                "--type full --lower=-36500d --upper=-101s",
                "--join window --type full --window tumbling:110s",
                "--join temporal"
            })
    void timesAroundAndBefore1970AreJoinedLikeAnyOthers(String options) {
        List<String> times =
                List.of("0001-01-01 00:00:00", "-110000", "-2000", "-1000", "-1", "0", "1", "9999-12-31 23:59:59");
        StringBuilder orders = new StringBuilder(ORDERS);
        StringBuilder rates = new StringBuilder(RATES);
        for (int i = 0; i < times.size(); i++) {
            orders.append("o" + i + ",CNY,1.00," + times.get(i) + "\n");
            rates.append("CNY,USD," + (i + 1) + ".00," + times.get(i) + "\n");
        }

        runLikeTheReference(Inputs.of(orders.toString(), rates.toString()) + options);
    }

    @Test
    void unmatchedOrdersArePrintedInTimeOrderThoughFlinkPadsThemLate() {
        StringBuilder orders = new StringBuilder(ORDERS + "newer,EUR,1,60000\nolder,EUR,1,10000\n");
        StringBuilder rates = new StringBuilder(RATES);
        for (int second = 11; second < 200; second++) {
            orders.append("other,CNY,1," + second + "000\n");
            rates.append("GBP,USD,1," + second + "000\n");
        }

        assertThat(run(Inputs.of(orders.toString(), rates.toString())).column("orderNo"))
                .startsWith("older");
    }

    @Test
    void ofTwoRatesWithOneTimeTheLastIsInForce() {
        String rates = RATES + "CNY,USD,3,1000\nCNY,USD,9,5000\nCNY,USD,1,1000\nCNY,USD,2,1000";

        assertThat(run(Inputs.of(ORDERS + "A,CNY,1,1000", rates) + "--join temporal --parallelism 3")
                        .column("rate"))
                .containsExactly("2.00");
    }

    @Test
    void onlyTheVersionedTableRefusesRatesIntoTwoCurrencies() {
        String inputs = Inputs.of(ORDERS + "A,CNY,1,1000", RATES + "CNY,USD,7,900\nCNY,EUR,8,950");

        assertThat(run(inputs + "--join temporal").refusal()).contains("CNY has rates into both USD and EUR");
        assertThat(run(inputs).rows()).hasSize(2);
    }

    @Test
    void numbersKeepAllTheirDigits() {
        String most = "99999999999999999999.999999999999999999";

        runLikeTheReference(Inputs.of(ORDERS + "A,CNY," + most + ",1000", RATES + "CNY,USD,0.100000000000000001,1000"));
    }

    @ParameterizedTest
    @CsvSource({
        // The clocks went back at the end of this day, so it had two hours from 23:00.
        "America/Sao_Paulo, 2018-02-17T00:00:00-02:00, 2018-02-17T23:59:59-03:00",
        "+05:45, 2018-02-17T00:00:00+05:45, 2018-02-17T23:59:59+05:45"
    })
    void dayWindowRunsFromMidnightToMidnightInTheChosenZone(String zone, String first, String last) {
        // Enough rows for a watermark to pass just before the last order.
        String others = ("GBP,USD,1," + last.replace("23:59", "23:58") + "\n").repeat(40);
        String orders =
                ORDERS + ("other,EUR,1," + last.replace("23:59", "23:58") + "\n").repeat(40) + "A,CNY,1," + last;
        String rates = RATES + "CNY,USD,2," + first + "\n" + others;

        assertThat(run(Inputs.of(orders, rates) + "--join window --type inner --window tumbling:1d --zone " + zone)
                        .column("orderNo"))
                .containsExactly("A");
    }

    @Test
    void shorterWindowsIgnoreBothTheChosenZoneAndTheMachines() {
        TimeZone machine = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kolkata"));
        try {
            runLikeTheReference(Inputs.of(ORDERS + "A,CNY,1,3599999", RATES + "CNY,USD,1,0\nCNY,USD,2,3600000")
                    + "--join window --window tumbling:1h --zone Asia/Kathmandu");
        } finally {
            TimeZone.setDefault(machine);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--window tumbling:1s, --window does not apply to --join interval",
        "--changelog, --changelog does not apply to --join interval",
        "--join window --lower=-1s, --lower does not apply to --join window",
        "--join window --max-age 1s, --max-age does not apply to --join window",
        "--join regular --max-delay 1s, --max-delay does not apply to --join regular",
        "--join temporal --type full, --type must be inner or left",
        "--join window --window session:1s, tumbling windows only",
        "--join window --window tumbling:1000d, make --window shorter",
        "--lower=1s;DROP, is not a duration"
    })
    void optionsThatMakeNoQueryAreRefused(String arguments, String message) {
        assertThat(run(arguments).refusal()).contains(message);
    }
}
