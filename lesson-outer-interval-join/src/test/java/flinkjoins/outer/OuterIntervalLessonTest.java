package flinkjoins.outer;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.Fixture;
import flinkjoins.testkit.LessonContract;
import flinkjoins.testkit.Run;
import org.junit.jupiter.api.Test;

class OuterIntervalLessonTest extends LessonContract {

    OuterIntervalLessonTest() {
        super(
                "lesson-outer-interval-join",
                OuterIntervalLesson::main,
                Fixture.MORE_ORDERS,
                "--join interval",
                "--type full",
                "--lower=-2s --upper=-500ms --exclusive=lower",
                "--type right --lower=500ms --upper=1s --exclusive=none");
    }

    @Test
    void everyOrderThatTheInnerJoinLosesComesOutOnceWithItsReason() {
        Run run = run("--explain");

        assertThat(run.column("orderNo")).hasSize(8).doesNotHaveDuplicates();
        assertThat(run.err().lines().filter(line -> line.startsWith("no partner  order")))
                .satisfiesExactly(
                        line -> assertThat(line).contains("too-early", "was 1672 ms later"),
                        line -> assertThat(line).contains("in-the-gap", "was 733 ms earlier, and the bound is 500 ms"),
                        line -> assertThat(line).contains("midway", "exactly on an exclusive bound"),
                        line -> assertThat(line).contains("in-euros", "no rate has the key EUR"));
    }
}
