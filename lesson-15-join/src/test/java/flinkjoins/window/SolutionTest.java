package flinkjoins.window;

import flinkjoins.common.model.StaffProfile;
import flinkjoins.testkit.Run;
import java.time.Duration;
import java.util.Locale;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.junit.jupiter.api.Test;

class SolutionTest {

    @Test
    void theExerciseRunsAndExplainsItself() {
        Run.assertExplains(Exercise::main);
    }

    @Test
    void theSolutionPasses() {
        ExerciseTest.check(Solution::joinWithinShifts);
    }

    @Test
    void gluingIdAndNameTogetherIsCaught() {
        Run.assertCaught(() -> ExerciseTest.check((staff, profiles) -> staff.join(profiles)
                .where(member -> member.id() + member.name().toLowerCase(Locale.ROOT))
                .equalTo(profile -> profile.id() + profile.name().toLowerCase(Locale.ROOT))
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(20), Duration.ofSeconds(10)))
                .apply(StaffProfile::of)));
    }
}
