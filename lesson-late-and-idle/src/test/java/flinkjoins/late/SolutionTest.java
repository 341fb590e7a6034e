package flinkjoins.late;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flinkjoins.testkit.Run;
import java.time.Duration;
import java.util.HashSet;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.triggers.EventTimeTrigger;
import org.apache.flink.streaming.api.windowing.triggers.PurgingTrigger;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;

class SolutionTest {
    private static final Duration LATENESS = Duration.ofSeconds(10);

    @Test
    void theExerciseRunsAndExplainsItself() {
        Run.assertExplains(Exercise::main);
    }

    @Test
    void solutionPasses() {
        ExerciseTest.check(Solution::pairOnce);
    }

    @Test
    void allowedLatenessAloneRepeatsPairs() {
        assertThatThrownBy(() -> ExerciseTest.check(SolutionTest::repeating))
                .hasMessageContaining("+ extra")
                .hasMessageNotContaining("- missing");
    }

    @Test
    void purgingTheWindowLosesTheLateRowsPartners() {
        assertLosesRows((bookings, payments) -> bookings.join(payments)
                .where(Booking::guest)
                .equalTo(Payment::guest)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                .trigger(PurgingTrigger.of(EventTimeTrigger.create()))
                .allowedLateness(LATENESS)
                .apply(Outcome::paid));
    }

    @Test
    void droppingEqualPairsLosesARepeatedPayment() {
        assertLosesRows((bookings, payments) ->
                repeating(bookings, payments).keyBy(Outcome::toString).process(new FirstOfEach()));
    }

    @Test
    void neverClearingTheWindowsStateIsCaught() {
        assertThatThrownBy(() -> ExerciseTest.check(
                        (bookings, payments) -> Solution.pairWith(new NeverClears(), bookings, payments)))
                .hasMessageContaining("left in state");
    }

    static final class NeverClears extends Solution.PairNewRows {
        private static final long serialVersionUID = 1L;

        @Override
        public void clear(Context context) {}
    }

    private static DataStream<Outcome> repeating(DataStream<Booking> bookings, DataStream<Payment> payments) {
        return WindowJoins.allowLateRows(bookings, payments);
    }

    private static void assertLosesRows(Variant.Join answer) {
        assertThatThrownBy(() -> ExerciseTest.check(answer))
                .hasMessageContaining("- missing")
                .hasMessageNotContaining("+ extra");
    }

    static final class FirstOfEach extends KeyedProcessFunction<String, Outcome, Outcome> {
        private static final long serialVersionUID = 1L;

        private final HashSet<Outcome> seen = new HashSet<>();

        @Override
        public void processElement(Outcome pair, Context context, Collector<Outcome> out) {
            if (seen.add(pair)) {
                out.collect(pair);
            }
        }
    }
}
