package flinkjoins.outer;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.joins.IntervalJoin;
import flinkjoins.testkit.Run;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.junit.jupiter.api.Test;

class SolutionTest {
    private static final Duration TWO_SECONDS = Duration.ofSeconds(2);

    @Test
    void theExerciseRunsAndExplainsItself() {
        Run.assertExplains(Exercise::main);
    }

    @Test
    void theSolutionPasses() {
        ExerciseTest.check(Solution::convertWithSecondChance);
    }

    @Test
    void keepingTheLeftTimePassesWithTheBoundsUnchanged() {
        ExerciseTest.check((orders, rates) -> {
            DataStream<PricedOrder> first = IntervalJoin.of(
                            orders.keyBy(Order::currency), rates.keyBy(ExchangeRate::from))
                    .between(Duration.ofMillis(-500), Duration.ofMillis(500))
                    .leftOuter()
                    .keepLeftTime()
                    .apply(PricedOrder::of);
            DataStream<Order> unpriced =
                    first.filter(result -> result.rate() == null).map(PricedOrder::order);
            return first.filter(result -> result.rate() != null)
                    .union(Exercise.within(unpriced, rates, TWO_SECONDS.negated(), TWO_SECONDS));
        });
    }

    @Test
    void oneWiderJoinIsCaught() {
        Run.assertCaught(() -> ExerciseTest.check(
                (orders, rates) -> Exercise.within(orders, rates, TWO_SECONDS.negated(), TWO_SECONDS)));
    }

    @Test
    void forgettingThatAnUnpricedOrderHasANewTimeIsCaught() {
        Run.assertCaught(() -> ExerciseTest.check(
                (orders, rates) -> Solution.twoJoins(orders, rates, TWO_SECONDS.negated(), TWO_SECONDS)));
    }
}
