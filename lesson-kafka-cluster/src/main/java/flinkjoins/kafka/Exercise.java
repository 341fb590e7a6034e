package flinkjoins.kafka;

import static flinkjoins.common.data.OrderData.AS_JSON;
import static flinkjoins.common.data.OrderData.ORDERS;
import static flinkjoins.common.data.OrderData.ratesAsVersions;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.joins.AsOfJoin;
import flinkjoins.runner.Lesson;
import org.apache.flink.streaming.api.datastream.DataStream;

/** The exercise at the end of this lesson's README. */
public final class Exercise {

    /**
     * Passes on the first order with each number, and drops its repeats, across crashes too. A number is forgotten when
     * the watermark is an hour past its order.
     */
    public static DataStream<Order> dropRepeats(DataStream<Order> orders) {
        // Your turn: this lets every repeat through.
        return orders.filter(order -> true).uid("drop-repeats");
    }

    /** Runs your answer on files, without Kafka. It takes --explain, --left and the other options of every lesson. */
    public static void main(String[] args) {
        Lesson lesson = Lesson.start(args);
        DataStream<Order> orders = dropRepeats(lesson.read(ORDERS.recorded("data/repeated-orders.csv")));
        DataStream<ExchangeRate> rates = lesson.read(ratesAsVersions());
        lesson.print(
                AsOfJoin.of(orders.keyBy(Order::currency), rates.keyBy(ExchangeRate::from))
                        .leftOuter()
                        .apply((order, rate) -> PricedOrder.of(order, rate)),
                AS_JSON);
        lesson.execute();
    }

    private Exercise() {}
}
