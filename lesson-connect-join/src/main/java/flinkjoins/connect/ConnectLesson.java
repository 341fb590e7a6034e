package flinkjoins.connect;

import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/** Matches each order with its one payment, in a join that is written by hand. */
public final class ConnectLesson {

    /** Each order with its payment within an hour, the orders that have none, and the payments that are left over. */
    public static SingleOutputStreamOperator<Settlement> settle(
            DataStream<Order> orders, DataStream<Payment> payments) {
        return orders.connect(payments)
                .keyBy(Order::id, Payment::orderId)
                .process(new MatchPayments(Duration.ofHours(1)))
                .uid("settle");
    }

    private ConnectLesson() {}
}
