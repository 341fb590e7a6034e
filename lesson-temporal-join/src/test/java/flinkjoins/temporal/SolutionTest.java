package flinkjoins.temporal;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.testkit.Run;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.util.Collector;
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
    void keepingOnlyTheLastRateToArriveIsCaught() {
        Run.assertCaught(() -> ExerciseTest.check(new LastRateOnly()));
    }

    @Test
    void clearingTheRateThatIsStillInForceIsCaught() {
        Run.assertCaught(() -> ExerciseTest.check(new ClearsEverything()));
    }

    @Test
    void neverFreeingOrdersOrRatesIsCaught() {
        assertThatThrownBy(() -> ExerciseTest.check(new PutsBack(true)))
                .hasMessageContaining("orders that have their price are still in state");
        assertThatThrownBy(() -> ExerciseTest.check(new PutsBack(false)))
                .hasMessageContaining("rates that have been replaced are still in state");
    }

    /** Gives the right prices, but leaves one of the two maps as it was before the timer. */
    private static final class PutsBack extends Solution {
        private static final long serialVersionUID = 1L;

        private final boolean orders;

        PutsBack(boolean orders) {
            this.orders = orders;
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<PricedOrder> out) throws Exception {
            List<Order> priced = waiting.get(time);
            Map<Long, ExchangeRate> rates = new HashMap<>();
            versions.entries().forEach(entry -> rates.put(entry.getKey(), entry.getValue()));
            super.onTimer(time, context, out);
            if (orders) {
                waiting.put(time, priced);
            } else {
                versions.putAll(rates);
            }
        }
    }

    private static final class LastRateOnly extends Solution {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement2(ExchangeRate rate, Context context, Collector<PricedOrder> out) throws Exception {
            versions.clear();
            super.processElement2(rate, context, out);
        }
    }

    private static final class ClearsEverything extends Solution {
        private static final long serialVersionUID = 1L;

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<PricedOrder> out) throws Exception {
            super.onTimer(time, context, out);
            versions.clear();
        }
    }
}
