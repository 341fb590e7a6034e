package flinkjoins.cogroup;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.Fixture;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.LessonContract;
import flinkjoins.testkit.Run;
import org.junit.jupiter.api.Test;

class CoGroupLessonTest extends LessonContract {

    CoGroupLessonTest() {
        super(
                "lesson-cogroup-left-join",
                CoGroupLesson::main,
                Fixture.PEOPLE,
                "--join window --window tumbling:10s",
                "--type full --window tumbling:1s",
                "--type right --window sliding:2s/500ms",
                "--type left --window session:500ms");
    }

    @Test
    void aMissingAgeIsNullAndAnAgeOfZeroIsZero() {
        Run run = run(Inputs.of("id,name,time\n1,wang,0\n2,li,1", "id,age,time\n1,0,0"));

        assertThat(run.column("age")).containsExactly("0", "null");
    }

    @Test
    void timesArePrintedInTheChosenZone() {
        assertThat(run("--zone Asia/Shanghai").column("eventTimeStr")).startsWith("2020-10-18 00:21:05");
    }

    @Test
    void dayWindowsFollowTheZoneThroughAChangeOfItsClocks() {
        String names = "id,name,time\n1,first,2024-10-27 00:00:00\n2,eve,2024-10-26 23:59:59";
        String ages = "id,age,time\n1,25,2024-10-27 23:59:59\n2,1,2024-10-27 00:00:00";

        Run run = run(Inputs.of(names, ages) + "--window tumbling:1d --zone Europe/Berlin --type inner");

        assertThat(run.column("name")).containsExactly("first");
    }
}
