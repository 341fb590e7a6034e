package flinkjoins.connect;

import flinkjoins.runner.Lesson;
import java.io.IOException;
import java.time.Duration;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;
import org.apache.flink.util.Collector;

/**
 * The exercise at the end of this lesson's README: emits each order that has no payment within 15 minutes, so that its
 * customer can be reminded. No two orders have the same id, and no payment is older than its order.
 */
public final class Exercise extends KeyedCoProcessFunction<String, Order, Payment, Order> {
    private static final long serialVersionUID = 1L;

    static final long GRACE = Duration.ofMinutes(15).toMillis();

    private transient ValueState<Order> waiting;

    @Override
    public void open(OpenContext context) {
        waiting = getRuntimeContext().getState(new ValueStateDescriptor<>("order", Order.class));
    }

    @Override
    public void processElement1(Order order, Context ctx, Collector<Order> out) throws IOException {
        waiting.update(order);
        ctx.timerService().registerEventTimeTimer(ctx.timestamp() + GRACE);
    }

    @Override
    public void processElement2(Payment payment, Context ctx, Collector<Order> out) throws IOException {
        // Your turn: this trusts that the order has arrived, and that the payment was made in time.
        waiting.clear();
    }

    @Override
    public void onTimer(long time, OnTimerContext ctx, Collector<Order> out) throws IOException {
        if (waiting.value() != null) {
            out.collect(waiting.value());
            waiting.clear();
        }
    }

    /** Runs your answer. It takes --explain, --left, --right and the other options of every lesson. */
    public static void main(String[] args) {
        Lesson lesson = Lesson.start(args);
        DataStream<Order> orders = lesson.read(PaymentData.ORDERS);
        DataStream<Payment> payments = lesson.read(PaymentData.PAYMENTS);
        lesson.print(orders.connect(payments).keyBy(Order::id, Payment::orderId).process(new Exercise()));
        lesson.execute();
    }
}
