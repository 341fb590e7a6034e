package flinkjoins.temporal;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.Fixture;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.LessonContract;
import org.junit.jupiter.api.Test;

class TemporalLessonTest extends LessonContract {
    private static final String ORDER = "orderNo,currency,total,time\nA,CNY,1.00,5000";

    TemporalLessonTest() {
        super(
                "lesson-temporal-join",
                TemporalLesson.LESSON::run,
                Fixture.MORE_ORDERS,
                "--join temporal",
                "--type left",
                "--type inner --max-age 500ms");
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
    void aRightJoinIsRefused() {
        assertThat(run("--type right").refusal()).contains("inner or left");
    }
}
