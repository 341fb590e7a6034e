package flinkjoins.late;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.HashSet;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.windowing.triggers.EventTimeTrigger;
import org.apache.flink.streaming.api.windowing.triggers.PurgingTrigger;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;

class SolutionTest {
    private static final Duration LATENESS = Duration.ofSeconds(10);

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
                .window(WindowJoins.TEN_SECONDS)
                .trigger(PurgingTrigger.of(EventTimeTrigger.create()))
                .allowedLateness(LATENESS)
                .apply(Outcome::paid));
    }

    @Test
    void droppingEqualPairsLosesARepeatedPayment() {
        assertLosesRows((bookings, payments) ->
                repeating(bookings, payments).keyBy(Outcome::toString).process(new FirstOfEach()));
    }

    private static DataStream<Outcome> repeating(DataStream<Booking> bookings, DataStream<Payment> payments) {
        return WindowJoins.allowLateRows(bookings, payments, LATENESS);
    }

    private static void assertLosesRows(Job.Join answer) {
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
