package flinkjoins.connect;

import static flinkjoins.connect.Exercise.GRACE;

import java.io.IOException;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;
import org.apache.flink.util.Collector;

class Solution extends KeyedCoProcessFunction<String, Order, Payment, Settlement> {
    private static final long serialVersionUID = 1L;

    transient ValueState<Order> waiting;
    transient ValueState<Payment> paid;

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
        if (paid.value() == null || payment.time().isBefore(paid.value().time())) {
            paid.update(payment);
        }
        // This timer frees the state if no order comes. It never fires before the order's own timer.
        ctx.timerService().registerEventTimeTimer(ctx.timestamp() + GRACE);
    }

    @Override
    public void onTimer(long time, OnTimerContext ctx, Collector<Settlement> out) throws IOException {
        if (waiting.value() != null) {
            boolean inTime = paid.value() != null && paid.value().time().toEpochMilli() <= time;
            out.collect(Settlement.of(waiting.value(), inTime ? paid.value() : null));
        }
        waiting.clear();
        paid.clear();
    }
}
