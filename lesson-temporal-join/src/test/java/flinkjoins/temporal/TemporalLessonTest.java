package flinkjoins.temporal;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.Fixture;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.LessonContract;
import flinkjoins.testkit.Run;
import org.junit.jupiter.api.Test;

class TemporalLessonTest extends LessonContract {
    private static final String ORDER = "orderNo,currency,total,time\nA,CNY,1.00,5000";

    TemporalLessonTest() {
        super(
                "lesson-temporal-join",
                TemporalLesson::main,
                Fixture.MORE_ORDERS,
                "--join temporal",
                "--type left",
                "--type inner --max-age 500ms",
                "--direction nearest",
                "--direction forward --max-age 1s");
    }

    @Test
    void everyOrderComesOutExactlyOnce() {
        assertThat(run("").column("orderNo")).hasSize(8).doesNotHaveDuplicates();
    }

    @Test
    void ofEqualTimesTheLastRateToArriveWinsInALargeDisorderedFileToo() {
        String rates = "from,to,rate,time\nCNY,USD,9,6000\n" + "CNY,USD,1,5000\n".repeat(10_000)
                + "CNY,USD,2,5000\nCNY,USD,3,4000";

        assertThat(run(Inputs.of(ORDER, rates) + "--parallelism 3").column("rate"))
                .containsExactly("2.00");
    }

    @Test
    void aRateThatIsTooOldOrTooNewIsNamedAsTheReason() {
        assertThat(run(Inputs.of(ORDER, "from,to,rate,time\nCNY,USD,1,3999") + "--max-age 1s --explain")
                        .err())
                .contains("was 1001 ms earlier, and the maximum age is 1 s");
        assertThat(run(Inputs.of(ORDER, "from,to,rate,time\nCNY,USD,1,5001") + "--explain")
                        .err())
                .contains("was 1 ms later, and not yet in force");
    }

    @Test
    void aLateRateIsReportedAndStillServesTheOrdersAfterIt() {
        String rates = """
                from,to,rate,time
                CHF,USD,0.80,2024-06-03 09:00:00
                NOK,USD,10.00,2024-06-03 09:00:20
                CHF,USD,0.50,2024-06-03 09:00:05
                """;
        Run run = run(Inputs.of("orderNo,currency,total,time\nnext-day,CHF,100.00,2024-06-04 09:00:00", rates)
                + "--max-delay 1s");

        assertThat(run.column("rate")).containsExactly("0.50");
        assertThat(run.err()).startsWith("late: rate 0.50").endsWith("1 late, 0 bad\n");
    }

    @Test
    void ordersBetweenALateRateAndTheWatermarkGetItHoweverLongBeforeItTheyWereRead() {
        StringBuilder orders = new StringBuilder("orderNo,currency,total,time\n");
        StringBuilder rates = new StringBuilder("from,to,rate,time\nCHF,USD,0.80,0\n");
        for (int time = 10; time < 20_000; time++) {
            orders.append("o,CHF,1,").append(time).append('\n');
            rates.append("NOK,USD,10,").append(time).append('\n');
        }

        assertThat(run(Inputs.of(orders.toString(), rates + "CHF,USD,0.50,5") + "--max-delay 0s --parallelism 2")
                        .column("rate"))
                .hasSize(19_990)
                .containsOnly("0.50");
    }

    @Test
    void aRightJoinIsRefused() {
        assertThat(run("--type right").refusal()).contains("inner or left");
    }
}
