package flinkjoins.temporal;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.testkit.Run;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;

class SolutionTest {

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
