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
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Prices orders at nearby rates as lesson 2 does, and keeps the orders that have no rate. */
public final class OuterIntervalLesson {

    public static void main(String[] args) {
        // The environment: a small Flink inside this JVM.
        Variants variants = new Variants();
        Lesson lesson = Lesson.start(args, variants);

        // Two sources, each with its own timestamps and watermarks.
        DataStream<Order> orders = lesson.read(
                MORE_ORDERS,
                WatermarkStrategy.<Order>forBoundedOutOfOrderness(lesson.maxDelay(MORE_ORDERS))
                        .withTimestampAssigner((order, previous) -> order.time().toEpochMilli()));
        DataStream<ExchangeRate> rates = lesson.read(
                RATES,
                WatermarkStrategy.<ExchangeRate>forBoundedOutOfOrderness(lesson.maxDelay(RATES))
                        .withTimestampAssigner((rate, previous) -> rate.time().toEpochMilli()));

        // The join. Options such as --type choose a variant of it.
        DataStream<?> results = variants.areGiven() ? variants.join(orders, rates) : convertOrKeep(orders, rates);

        // The sink, which prints each result.
        lesson.print(results, AS_JSON);

        // So far the job has only been described. This runs it.
        lesson.execute();
    }

    /** Pairs an order with every rate of its currency that is less than half a second from it, or else with null. */
    public static DataStream<PricedOrder> convertOrKeep(DataStream<Order> orders, DataStream<ExchangeRate> rates) {
        return IntervalJoin.of(orders.keyBy(Order::currency), rates.keyBy(ExchangeRate::from))
                .between(Duration.ofMillis(-500), Duration.ofMillis(500))
                .lowerBoundExclusive()
                .upperBoundExclusive()
                .leftOuter()
                .apply((order, rate) -> PricedOrder.of(order, rate))
                .name("Price orders, or keep them unpriced");
    }

    private OuterIntervalLesson() {}
}
