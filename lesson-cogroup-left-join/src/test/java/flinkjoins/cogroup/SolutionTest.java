package flinkjoins.cogroup;

import flinkjoins.common.model.Person;
import flinkjoins.testkit.Run;
import org.junit.jupiter.api.Test;

class SolutionTest {

    @Test
    void theExerciseRunsAndExplainsItself() {
        Run.assertExplains(Exercise::main);
    }

    @Test
    void theSolutionPasses() {
        ExerciseTest.check(new Solution());
    }

    @Test
    void lookingForAChildsAgeInsteadIsCaught() {
        Run.assertCaught(() -> ExerciseTest.check((names, ages, out) -> ages.forEach(age -> {
            if (age.years() < 18) {
                names.forEach(name -> out.collect(Person.of(name, null)));
            }
        })));
    }

    @Test
    void lookingAtTheFirstAgeOnlyIsCaught() {
        Run.assertCaught(() -> ExerciseTest.check((names, ages, out) -> {
            if (!ages.iterator().hasNext() || ages.iterator().next().years() < 18) {
                names.forEach(name -> out.collect(Person.of(name, null)));
            }
        }));
    }
}
