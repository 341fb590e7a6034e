package flinkjoins.outer;

import static flinkjoins.common.data.OrderData.AS_JSON;
import static flinkjoins.common.data.OrderData.MORE_ORDERS;
import static flinkjoins.common.data.OrderData.RATES;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.joins.IntervalJoin;
import flinkjoins.runner.Lesson;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;

/** The exercise at the end of this lesson's README. */
public final class Exercise {

    /**
     * Prices each order at the rates up to 500 ms from it. An order with no such rate gets the rates up to 2 s from
     * it instead. An order with no rate within 2 s comes out unpriced. All bounds are inclusive.
     */
    public static DataStream<PricedOrder> convertWithSecondChance(
            DataStream<Order> orders, DataStream<ExchangeRate> rates) {
        // Your turn: this gives no second chance.
        return within(orders, rates, Duration.ofMillis(-500), Duration.ofMillis(500));
    }

    static DataStream<PricedOrder> within(
            DataStream<Order> orders, DataStream<ExchangeRate> rates, Duration lower, Duration upper) {
        return IntervalJoin.of(orders.keyBy(Order::currency), rates.keyBy(ExchangeRate::from))
                .between(lower, upper)
                .leftOuter()
                .apply(PricedOrder::of);
    }

    /** Runs your answer. It takes --explain, --left, --right and the other options of every lesson. */
    public static void main(String[] args) {
        Lesson lesson = Lesson.start(args);
        lesson.print(convertWithSecondChance(lesson.read(MORE_ORDERS), lesson.read(RATES)), AS_JSON);
        lesson.execute();
    }

    private Exercise() {}
}
