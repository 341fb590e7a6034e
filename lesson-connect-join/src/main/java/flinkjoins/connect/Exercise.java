package flinkjoins.connect;

import flinkjoins.runner.Lesson;
import flinkjoins.runner.rule.Bounds;
import flinkjoins.runner.rule.MatchRule;
import java.io.IOException;
import java.time.Duration;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;
import org.apache.flink.util.Collector;

/**
 * The exercise at the end of this lesson's README: 15 minutes after each order, emits the order with its earliest
 * payment from those 15 minutes, or with null. No two orders have the same id, and no payment is older than its order.
 */
public final class Exercise extends KeyedCoProcessFunction<String, Order, Payment, Settlement> {
    private static final long serialVersionUID = 1L;

    static final long GRACE = Duration.ofMinutes(15).toMillis();

    private transient ValueState<Order> waiting;
    private transient ValueState<Payment> paid;

    @Override
    public void open(OpenContext context) {
        waiting = getRuntimeContext().getState(new ValueStateDescriptor<>("order", Order.class));
        paid = getRuntimeContext().getState(new ValueStateDescriptor<>("payment", Payment.class));
    }

    @Override
    public void processElement1(Order order, Context ctx, Collector<Settlement> out) throws IOException {
        waiting.update(order);
        ctx.timerService().registerEventTimeTimer(ctx.timestamp() + GRACE);
    }

    @Override
    public void processElement2(Payment payment, Context ctx, Collector<Settlement> out) throws IOException {
        // Your turn: this trusts that the order has arrived, and that this is its only payment.
        Order order = waiting.value();
        if (order != null && ctx.timestamp() <= order.time().toEpochMilli() + GRACE) {
            paid.update(payment);
        }
    }

    @Override
    public void onTimer(long time, OnTimerContext ctx, Collector<Settlement> out) throws IOException {
        out.collect(Settlement.of(waiting.value(), paid.value()));
        waiting.clear();
        paid.clear();
    }

    /** Runs your answer. It takes --explain, --left, --right and the other options of every lesson. */
    public static void main(String[] args) {
        Lesson lesson = Lesson.start(args);
        DataStream<Order> orders = lesson.read(PaymentData.ORDERS);
        DataStream<Payment> payments = lesson.read(PaymentData.PAYMENTS);
        lesson.print(
                orders.connect(payments).keyBy(Order::id, Payment::orderId).process(new Exercise()),
                PaymentData.AS_JSON);
        lesson.explainBy(new MatchRule(new Bounds(Duration.ZERO, Duration.ofMillis(GRACE), false, false)));
        lesson.execute();
    }
}
