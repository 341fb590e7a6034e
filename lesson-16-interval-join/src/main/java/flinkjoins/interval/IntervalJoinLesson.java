package flinkjoins.interval;

import static flinkjoins.common.data.OrderData.AS_JSON;
import static flinkjoins.common.data.OrderData.ORDERS;
import static flinkjoins.common.data.OrderData.RATES;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.runner.Lesson;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.util.Collector;

/** Prices each order at the exchange rates that were published close to its time. */
public final class IntervalJoinLesson {

    public static void main(String[] args) {
        // The environment: a small Flink inside this JVM.
        Variants variants = new Variants();
        Lesson lesson = Lesson.start(args, variants);

        // Two sources, each with its own timestamps and watermarks.
        DataStream<Order> orders = lesson.read(
                ORDERS,
                WatermarkStrategy.<Order>forBoundedOutOfOrderness(lesson.maxDelay(ORDERS))
                        .withTimestampAssigner((order, previous) -> order.time().toEpochMilli()));
        DataStream<ExchangeRate> rates = lesson.read(
                RATES,
                WatermarkStrategy.<ExchangeRate>forBoundedOutOfOrderness(lesson.maxDelay(RATES))
                        .withTimestampAssigner((rate, previous) -> rate.time().toEpochMilli()));

        // The join. Options such as --lower choose a variant of it.
        DataStream<?> results = variants.areGiven() ? variants.join(orders, rates) : convertAtNearbyRate(orders, rates);

        // The sink, which prints each result.
        lesson.print(results, AS_JSON);

        // So far the job has only been described. This runs it.
        lesson.execute();
    }

    /** Pairs an order with every rate of its currency that is less than half a second before or after it. */
    public static DataStream<PricedOrder> convertAtNearbyRate(
            DataStream<Order> orders, DataStream<ExchangeRate> rates) {
        return orders.keyBy(Order::currency)
                .intervalJoin(rates.keyBy(ExchangeRate::from))
                .between(Duration.ofMillis(-500), Duration.ofMillis(500))
                .lowerBoundExclusive()
                .upperBoundExclusive()
                .process(new PriceAtRate())
                .name("Price orders at nearby rates");
    }

    /** Flink calls this once for each pair, as soon as the second of its rows arrives. */
    static final class PriceAtRate extends ProcessJoinFunction<Order, ExchangeRate, PricedOrder> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Order order, ExchangeRate rate, Context context, Collector<PricedOrder> out) {
            out.collect(PricedOrder.of(order, rate));
        }
    }

    private IntervalJoinLesson() {}
}
