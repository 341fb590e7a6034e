package flinkjoins.outer;

import static flinkjoins.outer.Exercise.within;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;

final class Solution {

    static DataStream<PricedOrder> convertWithSecondChance(DataStream<Order> orders, DataStream<ExchangeRate> rates) {
        // An unpriced order leaves the first join 500 ms after its own time, so the bounds move back by as much.
        return twoJoins(orders, rates, Duration.ofMillis(-2_500), Duration.ofMillis(1_500));
    }

    static DataStream<PricedOrder> twoJoins(
            DataStream<Order> orders, DataStream<ExchangeRate> rates, Duration lower, Duration upper) {
        DataStream<PricedOrder> first = within(orders, rates, Duration.ofMillis(-500), Duration.ofMillis(500));
        DataStream<Order> unpriced =
                first.filter(result -> result.rate() == null).map(PricedOrder::order);
        return first.filter(result -> result.rate() != null).union(within(unpriced, rates, lower, upper));
    }

    private Solution() {}
}
