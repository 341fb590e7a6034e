package flinkjoins.outer;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.common.rule.Bounds;
import flinkjoins.common.rule.JoinType;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;

/** The exercise at the end of this lesson's README. */
public final class Exercise {

    /**
     * Prices each order at the rates up to 500 ms from it. An order with none gets those up to 2 s from it instead, and
     * one with none of those comes out unpriced. All bounds are inclusive.
     */
    public static DataStream<PricedOrder> convertWithSecondChance(
            DataStream<Order> orders, DataStream<ExchangeRate> rates) {
        // Your turn: this gives no second chance.
        return within(orders, rates, Duration.ofMillis(-500), Duration.ofMillis(500));
    }

    static DataStream<PricedOrder> within(
            DataStream<Order> orders, DataStream<ExchangeRate> rates, Duration lower, Duration upper) {
        return OuterIntervalLesson.convertOrKeep(orders, rates, new Bounds(lower, upper, false, false), JoinType.LEFT);
    }

    private Exercise() {}
}
