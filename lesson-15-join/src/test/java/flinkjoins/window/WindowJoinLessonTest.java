package flinkjoins.window;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.Fixture;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.LessonContract;
import flinkjoins.testkit.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WindowJoinLessonTest extends LessonContract {

    WindowJoinLessonTest() {
        super(
                "lesson-15-join",
                WindowJoinLesson::main,
                Fixture.STAFF,
                "--join window --window tumbling:20s --type inner",
                "--window sliding:4s/1s",
                "--window tumbling:2s",
                "--window session:500ms");
    }

    @Test
    void rowsOneMillisecondApartMissEachOtherAcrossABoundary() {
        Run run = run(Inputs.of("id,name,time\n1,A,19999", "id,name,gender,job,time\n1,A,男,cook,20000") + "--explain");

        assertThat(run.rows()).isEmpty();
        assertThat(run.err()).contains("was 1 ms later, and fell into the next window");
    }

    @Test
    void rowsExactlyOneGapApartShareASessionEvenAfterAnotherKeyHasMovedTheWatermark() {
        String staff = "id,name,time\n1,A,0\n" + "2,B,5000\n".repeat(40);
        String profiles = "id,name,gender,job,time\n" + "3,C,男,guard,5000\n".repeat(40) + "1,A,男,cook,5000";

        assertThat(run(Inputs.of(staff, profiles) + "--window session:5s").column("job"))
                .containsExactly("cook");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tumbling:36500d", "session:1d"})
    void processingTimeWindowsThatAreOpenAtTheEndStillGiveTheirRows(String window) {
        String inputs = Inputs.of("id,name,time\n1,A,0", "id,name,gender,job,time\n1,A,男,cook,9000-01-01");

        assertThat(run(inputs + "--live --window " + window).column("job")).containsExactly("cook");
    }

    @Test
    void aStragglerJoinsItsSessionOnEveryRun() {
        String arguments = Fixture.STAFF.randomInputs(3, 3) + "--window session:3s --max-delay 5s";

        runLikeTheReference(arguments);
    }
}
