package flinkjoins.interval;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;

/** The exercise at the end of this lesson's README. */
public final class Exercise {

    /** Prices each order at every rate into US dollars that was published at its time, or less than a second before. */
    public static DataStream<PricedOrder> convertAtRecentDollarRate(
            DataStream<Order> orders, DataStream<ExchangeRate> rates) {
        // Your turn: this takes any rate within half a second, on either side.
        return orders.keyBy(Order::currency)
                .intervalJoin(rates.keyBy(ExchangeRate::from))
                .between(Duration.ofMillis(-500), Duration.ofMillis(500))
                .process(new IntervalJoinLesson.PriceAtRate());
    }

    private Exercise() {}
}
