package flinkjoins.interval;

import flinkjoins.common.data.OrderData;
import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.common.options.IntervalOptions;
import flinkjoins.common.rule.Bounds;
import flinkjoins.common.run.Lesson;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream.IntervalJoined;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.util.Collector;

/** Prices each order at the exchange rates that were published close to its time. */
public final class IntervalJoinLesson {

    /** Pairs an order with every rate of its currency for which {@code order + lower <= rate <= order + upper}. */
    public static DataStream<PricedOrder> convertAtNearbyRate(
            DataStream<Order> orders, DataStream<ExchangeRate> rates, Bounds bounds) {
        IntervalJoined<Order, ExchangeRate, String> join = orders.keyBy(Order::currency)
                .intervalJoin(rates.keyBy(ExchangeRate::from))
                .between(bounds.lower(), bounds.upper());
        if (bounds.lowerExclusive()) {
            join = join.lowerBoundExclusive();
        }
        if (bounds.upperExclusive()) {
            join = join.upperBoundExclusive();
        }
        return join.process(new PriceAtRate()).name("Price orders at nearby rates");
    }

    /** Flink calls this once for each pair, as soon as the second of its rows arrives. */
    static final class PriceAtRate extends ProcessJoinFunction<Order, ExchangeRate, PricedOrder> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Order order, ExchangeRate rate, Context context, Collector<PricedOrder> out) {
            out.collect(new PricedOrder(order, rate));
        }
    }

    static final Lesson<Order, ExchangeRate, PricedOrder, IntervalOptions> LESSON = Lesson.on(
                    OrderData.ORDERS_AND_RATES, IntervalOptions::new)
            .watermarks(WatermarkStrategy::forBoundedOutOfOrderness)
            .join((orders, rates, options) -> convertAtNearbyRate(orders, rates, options.bounds()));

    public static void main(String[] args) {
        LESSON.main(args);
    }

    private IntervalJoinLesson() {}
}
