package flinkjoins.union;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.common.data.PeopleData;
import flinkjoins.testkit.Fixture;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.LessonContract;
import flinkjoins.testkit.Run;
import org.junit.jupiter.api.Test;

class UnionLessonTest extends LessonContract {
    private static final String REPEATED_IDS =
            "--left lesson-union-left-join/data/names.csv --right lesson-union-left-join/data/ages.csv";
    private static final Run.Program BY_PARITY =
            Run.joining(PeopleData.NAMES, PeopleData.AGES, ParityJoin::joinById, PeopleData.AS_JSON);

    UnionLessonTest() {
        super(
                "lesson-union-left-join",
                UnionLesson::main,
                Fixture.PEOPLE,
                "--join window --window tumbling:10s",
                "--type full --window tumbling:1s",
                "--type left --window tumbling:2s",
                "--type right --window tumbling:1s",
                "--type inner",
                "--method tagged --type full --window tumbling:1s",
                "--method tagged --window tumbling:500ms");
    }

    @Test
    void decidingByParityWorksWhileNoIdRepeats() {
        Run.of(BY_PARITY, "").assertRows(run("").rows());
    }

    @Test
    void decidingByParityLosesBothMatchesOfOneNameAndBothNamesOfNoAge() {
        Run wrong = Run.of(BY_PARITY, REPEATED_IDS);

        assertThat(wrong.column("name")).containsExactly("wang");
        assertThat(wrong.column("age")).containsExactly("null");
        assertThat(run(REPEATED_IDS).column("name")).containsExactly("wang", "wang", "li", "zhao");
    }

    @Test
    void identicalNamesWithoutAnAgeEachComeOutOnce() {
        assertThat(run(Inputs.of("id,name,time\n" + "1,li,0\n".repeat(3), "id,age,time"))
                        .rows())
                .hasSize(3);
    }

    @Test
    void otherWindowsAndMethodsAreRefused() {
        assertThat(run("--window sliding:10s/5s").refusal()).contains("tumbling windows only");
        assertThat(run("--method cogroup").refusal()).contains("self-join or tagged");
    }
}
