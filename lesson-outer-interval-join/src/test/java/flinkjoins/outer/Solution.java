package flinkjoins.outer;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.joins.IntervalJoin;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;

final class Solution {

    static DataStream<PricedOrder> convertWithSecondChance(DataStream<Order> orders, DataStream<ExchangeRate> rates) {
        // An unpriced order leaves the first join 500 ms after its own time, so the bounds move back by as much.
        return twoJoins(orders, rates, -2_500, 1_500);
    }

    static DataStream<PricedOrder> twoJoins(
            DataStream<Order> orders, DataStream<ExchangeRate> rates, long lower, long upper) {
        DataStream<PricedOrder> first = within(orders, rates, -500, 500);
        DataStream<Order> unpriced =
                first.filter(result -> result.rate() == null).map(PricedOrder::order);
        return first.filter(result -> result.rate() != null).union(within(unpriced, rates, lower, upper));
    }

    static DataStream<PricedOrder> within(
            DataStream<Order> orders, DataStream<ExchangeRate> rates, long lower, long upper) {
        return IntervalJoin.of(orders.keyBy(Order::currency), rates.keyBy(ExchangeRate::from))
                .between(Duration.ofMillis(lower), Duration.ofMillis(upper))
                .leftOuter()
                .apply(PricedOrder::new);
    }

    private Solution() {}
}
