package flinkjoins.late;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.Run;
import org.junit.jupiter.api.Test;

class ExerciseTest {
    /** Late rows on both sides, two of them identical, one too late, and a guest who comes back in the next window. */
    private static final Script SCRIPT = Script.of(
            "ann 1, bob 3, cy 13, bob 6 17, bob 12 18, dee 35",
            "bob 4, bob 5, cy 14, bob 7 15, bob 7 15, ann 4 16, bob 15 19, dee 36, ann 8 37");

    @Test
    void eachPairComesOutOnce() {
        check(Exercise::pairOnce);
    }

    static void check(Variant.Join answer) {
        Run.of(args -> Exercise.run(answer, args), SCRIPT.inputs())
                .assertRows(SCRIPT.without("ann 8").windowsUntil(30));

        assertThat(StateAtTheEnd.entries(answer))
                .as("the entries left in state when every window is over; clear what you keep")
                .isZero();
    }
}
