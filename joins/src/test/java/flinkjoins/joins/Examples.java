package flinkjoins.joins;

import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.OutputTag;

/** The code that the README shows. */
public final class Examples {

    public record Order(String id, String currency, long time) {}

    public record Payment(String orderId, long time) {}

    public record Rate(String currency, String value, long time) {}

    static final OutputTag<Order> LATE_ORDERS = new OutputTag<>("late-orders") {};

    static DataStream<String> paidOrNot(DataStream<Order> orders, DataStream<Payment> payments) {
        return IntervalJoin.of(orders.keyBy(Order::id), payments.keyBy(Payment::orderId))
                .between(Duration.ZERO, Duration.ofHours(1))
                .leftOuter()
                .apply((order, payment) -> order.id() + (payment == null ? " is unpaid" : " is paid"))
                .uid("paid-or-not");
    }

    static DataStream<String> settle(DataStream<Order> orders, DataStream<Payment> payments) {
        return MatchJoin.of(orders.keyBy(Order::id), payments.keyBy(Payment::orderId))
                .between(Duration.ZERO, Duration.ofHours(1))
                .type(JoinType.FULL)
                .apply((order, payment) -> order == null ? "stray payment" : payment == null ? "unpaid" : "paid")
                .uid("settle");
    }

    static SingleOutputStreamOperator<String> price(DataStream<Order> orders, DataStream<Rate> rates) {
        return AsOfJoin.of(orders.keyBy(Order::currency), rates.keyBy(Rate::currency))
                .maxAge(Duration.ofMinutes(5))
                .leftOuter()
                .sideOutputLeftLateData(LATE_ORDERS)
                .apply((order, rate) -> order.id() + " at " + (rate == null ? "no rate" : rate.value()))
                .uid("price");
    }

    private Examples() {}
}
