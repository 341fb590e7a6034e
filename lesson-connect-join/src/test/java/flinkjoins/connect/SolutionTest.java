package flinkjoins.connect;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flinkjoins.testkit.Run;
import java.io.IOException;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;

@SuppressWarnings("serial") // The harness never serializes these functions.
class SolutionTest {

    @Test
    void theSolutionPasses() {
        ExerciseTest.check(new Solution());
    }

    @Test
    void theExercisesMainExplainsItself() {
        Run.assertExplains(Exercise::main);
    }

    @Test
    void ignoringAPaymentThatArrivesBeforeItsOrderIsCaught() {
        Run.assertCaught(() -> ExerciseTest.check(new Solution() {
            @Override
            public void processElement2(Payment payment, Context ctx, Collector<Settlement> out) throws IOException {
                if (waiting.value() != null) {
                    super.processElement2(payment, ctx, out);
                }
            }
        }));
    }

    @Test
    void lettingASecondPaymentOverwriteTheFirstIsCaught() {
        Run.assertCaught(() -> ExerciseTest.check(new Solution() {
            @Override
            public void processElement2(Payment payment, Context ctx, Collector<Settlement> out) throws IOException {
                paid.clear();
                super.processElement2(payment, ctx, out);
            }
        }));
    }

    @Test
    void keepingAPaymentWithoutAnOrderForEverIsCaught() {
        assertThatThrownBy(() -> ExerciseTest.check(new Solution() {
                    @Override
                    public void onTimer(long time, OnTimerContext ctx, Collector<Settlement> out) throws IOException {
                        if (waiting.value() != null) {
                            super.onTimer(time, ctx, out);
                        }
                    }
                }))
                .hasMessageContaining("still in state");
    }
}
