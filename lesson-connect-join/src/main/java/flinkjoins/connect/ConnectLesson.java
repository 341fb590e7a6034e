package flinkjoins.connect;

import static flinkjoins.connect.PaymentData.AS_JSON;
import static flinkjoins.connect.PaymentData.ORDERS;
import static flinkjoins.connect.PaymentData.PAYMENTS;

import flinkjoins.joins.JoinType;
import flinkjoins.joins.MatchJoin;
import flinkjoins.runner.Lesson;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/** Matches each order with its one payment, in a join that is written by hand. */
public final class ConnectLesson {

    public static void main(String[] args) {
        // The environment: a small Flink inside this JVM.
        Variants variants = new Variants();
        Lesson lesson = Lesson.start(args, variants);

        // Two sources, each with its own timestamps and watermarks.
        DataStream<Order> orders = lesson.read(
                ORDERS,
                WatermarkStrategy.<Order>forBoundedOutOfOrderness(lesson.maxDelay(ORDERS))
                        .withTimestampAssigner((order, previous) -> order.time().toEpochMilli()));
        DataStream<Payment> payments = lesson.read(
                PAYMENTS,
                WatermarkStrategy.<Payment>forBoundedOutOfOrderness(lesson.maxDelay(PAYMENTS))
                        .withTimestampAssigner(
                                (payment, previous) -> payment.time().toEpochMilli()));

        // The join. Options such as --method choose a variant of it.
        DataStream<?> results = variants.areGiven() ? variants.join(orders, payments) : settle(orders, payments);

        // The sink, which prints each result. The runner cannot read a hand-written join's bounds, so it is told them.
        lesson.print(results, AS_JSON);
        MatchPaymentsRule.behind(results).ifPresent(lesson::explainBy);

        // So far the job has only been described. This runs it.
        lesson.execute();
    }

    /** Each order with its payment within an hour, the orders that have none, and the payments that are left over. */
    public static SingleOutputStreamOperator<Settlement> settle(
            DataStream<Order> orders, DataStream<Payment> payments) {
        return orders.connect(payments)
                .keyBy(Order::id, Payment::orderId)
                .process(new MatchPayments(Duration.ofHours(1)))
                .uid("settle");
    }

    /** The same join from the library. It chooses among rows by their timestamps, and not by their arrival. */
    public static SingleOutputStreamOperator<Settlement> settleWithLibrary(
            DataStream<Order> orders, DataStream<Payment> payments) {
        return MatchJoin.of(orders.keyBy(Order::id), payments.keyBy(Payment::orderId))
                .between(Duration.ZERO, Duration.ofHours(1))
                .type(JoinType.FULL)
                .sideOutputLeftLateData(MatchPayments.LATE_ORDERS)
                .sideOutputRightLateData(MatchPayments.LATE_PAYMENTS)
                .apply(Settlement::of)
                .uid("match-payments");
    }

    private ConnectLesson() {}
}
