package flinkjoins.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flinkjoins.common.model.Order;
import flinkjoins.testkit.Run;
import java.util.HashSet;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;

class SolutionTest {

    @Test
    void theSolutionPasses() {
        ExerciseTest.check(Solution::dropRepeats);
    }

    @Test
    void theExercisesMainPricesItsOrders() {
        assertThat(Run.of(Exercise::main, "--explain").column("orderNo")).containsSubsequence("A", "B");
    }

    @Test
    void numbersKeptInAFieldAreLostInTheCrash() {
        HashSet<String> seen = new HashSet<>();

        assertThatThrownBy(() -> ExerciseTest.check(orders -> orders.filter(order -> seen.add(order.orderNo()))))
                .hasMessageContaining("+ extra   B 09:00");
    }

    @Test
    void numbersThatAreNeverForgottenAreCaught() {
        Run.assertCaught(
                () -> ExerciseTest.check(orders -> orders.keyBy(Order::orderNo).process(new NeverForgets())));
    }

    @Test
    void anOperatorWithoutAUidIsCaught() {
        assertThatThrownBy(() -> ExerciseTest.check(
                        orders -> orders.keyBy(Order::orderNo).process(new Solution.FirstOnly())))
                .hasMessageContaining("uid");
    }

    private static final class NeverForgets extends Solution.FirstOnly {
        private static final long serialVersionUID = 1L;

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Order> out) {}
    }
}
