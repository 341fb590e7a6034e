package flinkjoins.interval;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;

final class Solution {

    static DataStream<PricedOrder> convertAtRecentDollarRate(DataStream<Order> orders, DataStream<ExchangeRate> rates) {
        DataStream<ExchangeRate> dollarRates = rates.filter(rate -> rate.to().equals("USD"));
        return orders.keyBy(Order::currency)
                .intervalJoin(dollarRates.keyBy(ExchangeRate::from))
                .between(Duration.ofSeconds(-1), Duration.ZERO)
                .lowerBoundExclusive()
                .process(new Exercise.PriceAtRate());
    }

    private Solution() {}
}
