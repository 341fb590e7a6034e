package flinkjoins.temporal;

import static flinkjoins.common.data.OrderData.AS_JSON;
import static flinkjoins.common.data.OrderData.MORE_ORDERS;
import static flinkjoins.common.data.OrderData.ratesAsVersions;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.joins.AsOfJoin;
import flinkjoins.runner.Lesson;
import flinkjoins.runner.input.LessonInput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Prices each order exactly once, at the rate that was in force at its time. */
public final class TemporalLesson {

    public static void main(String[] args) {
        // The environment: a small Flink inside this JVM.
        Variants variants = new Variants();
        Lesson lesson = Lesson.start(args, variants);

        // Two sources, each with its own timestamps and watermarks.
        DataStream<Order> orders = lesson.read(
                MORE_ORDERS,
                WatermarkStrategy.<Order>forBoundedOutOfOrderness(lesson.maxDelay(MORE_ORDERS))
                        .withTimestampAssigner((order, previous) -> order.time().toEpochMilli()));
        LessonInput<ExchangeRate> versions = ratesAsVersions();
        DataStream<ExchangeRate> rates = lesson.read(
                versions,
                WatermarkStrategy.<ExchangeRate>forBoundedOutOfOrderness(lesson.maxDelay(versions))
                        .withTimestampAssigner((rate, previous) -> rate.time().toEpochMilli()));

        // The join. Options such as --max-age choose a variant of it.
        DataStream<?> results =
                variants.areGiven() ? variants.join(orders, rates) : convertAtRateInForce(orders, rates);

        // The sink, which prints each result.
        lesson.print(results, AS_JSON);

        // So far the job has only been described. This runs it.
        lesson.execute();
    }

    /** Pairs an order with the newest rate of its currency at or before its own time, or else with null. */
    public static DataStream<PricedOrder> convertAtRateInForce(
            DataStream<Order> orders, DataStream<ExchangeRate> rates) {
        return AsOfJoin.of(orders.keyBy(Order::currency), rates.keyBy(ExchangeRate::from))
                .leftOuter()
                .apply((order, rate) -> PricedOrder.of(order, rate))
                .name("Price orders at the rate in force");
    }

    private TemporalLesson() {}
}
