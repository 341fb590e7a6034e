package flinkjoins.connect;

import flinkjoins.joins.JoinType;
import flinkjoins.joins.MatchJoin;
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

    /** The same from the library, which goes by the rows' times where the function goes by their arrival. */
    public static SingleOutputStreamOperator<Settlement> settleWithLibrary(
            DataStream<Order> orders, DataStream<Payment> payments) {
        return MatchJoin.of(orders.keyBy(Order::id), payments.keyBy(Payment::orderId))
                .between(Duration.ZERO, Duration.ofHours(1))
                .type(JoinType.FULL)
                .sideOutputLeftLateData(MatchPayments.LATE_ORDERS)
                .sideOutputRightLateData(MatchPayments.LATE_PAYMENTS)
                .apply(Settlement::new)
                .uid("match-payments");
    }

    private ConnectLesson() {}
}
