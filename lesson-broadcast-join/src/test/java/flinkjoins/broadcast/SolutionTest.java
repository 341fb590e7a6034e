package flinkjoins.broadcast;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flinkjoins.testkit.Run;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SolutionTest {
    private enum Slip {
        KEEPS_THE_OLD_TABLE,
        KEEPS_THE_NEXT_TABLE,
        USES_A_FIELD
    }

    @Test
    void theSolutionPasses() throws Exception {
        ExerciseTest.check(Solution::new);
    }

    @Test
    void theExercisesMainExplainsItsRun() {
        Run.assertExplains(Exercise::main);
    }

    @Test
    void writingStraightIntoTheTableIsCaught() {
        assertThatThrownBy(() -> ExerciseTest.check(NameAtOnce::new)).hasMessageContaining("while a second table");
    }

    @ParameterizedTest
    @CsvSource({"KEEPS_THE_OLD_TABLE, lacks FL", "KEEPS_THE_NEXT_TABLE, lacks FL", "USES_A_FIELD, after a restart"})
    void aSlipIsCaught(Slip slip, String message) {
        assertThatThrownBy(() -> ExerciseTest.check(() -> new Slipped(slip))).hasMessageContaining(message);
    }

    private static final class Slipped extends Solution {
        private static final long serialVersionUID = 1L;

        private final Slip slip;
        private final Map<String, AirlineChange> field = new HashMap<>();

        Slipped(Slip slip) {
            this.slip = slip;
        }

        @Override
        public void processBroadcastElement(AirlineChange change, Context context, Collector<NamedFlight> out)
                throws Exception {
            var table = context.getBroadcastState(TABLE);
            var next = context.getBroadcastState(Exercise.NEXT);
            if (change.kind() == AirlineChange.Kind.PUT && slip == Slip.USES_A_FIELD) {
                field.put(change.carrier(), change);
                return;
            }
            next.putAll(field);
            field.clear();
            var kept = slip == Slip.KEEPS_THE_OLD_TABLE ? table : next;
            Map<String, AirlineChange> before = new HashMap<>();
            kept.entries().forEach(entry -> before.put(entry.getKey(), entry.getValue()));
            super.processBroadcastElement(change, context, out);
            if (slip != Slip.USES_A_FIELD) {
                kept.entries().forEach(entry -> before.put(entry.getKey(), entry.getValue()));
                kept.putAll(before);
            }
        }
    }
}
