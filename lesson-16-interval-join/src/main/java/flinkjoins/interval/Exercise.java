package flinkjoins.interval;

import static flinkjoins.common.data.OrderData.AS_JSON;
import static flinkjoins.common.data.OrderData.ORDERS;
import static flinkjoins.common.data.OrderData.RATES;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.runner.Lesson;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.util.Collector;

/** The exercise at the end of this lesson's README. */
public final class Exercise {

    /** Prices each order at every rate into US dollars that was published at its time, or less than a second before. */
    public static DataStream<PricedOrder> convertAtRecentDollarRate(
            DataStream<Order> orders, DataStream<ExchangeRate> rates) {
        // Your turn: this takes any rate within half a second, on either side.
        return orders.keyBy(Order::currency)
                .intervalJoin(rates.keyBy(ExchangeRate::from))
                .between(Duration.ofMillis(-500), Duration.ofMillis(500))
                .process(new PriceAtRate());
    }

    static final class PriceAtRate extends ProcessJoinFunction<Order, ExchangeRate, PricedOrder> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Order order, ExchangeRate rate, Context context, Collector<PricedOrder> out) {
            out.collect(PricedOrder.of(order, rate));
        }
    }

    /** Runs your answer. It takes --explain, --left, --right and the other options of every lesson. */
    public static void main(String[] args) {
        Lesson lesson = Lesson.start(args);
        lesson.print(convertAtRecentDollarRate(lesson.read(ORDERS), lesson.read(RATES)), AS_JSON);
        lesson.execute();
    }

    private Exercise() {}
}
