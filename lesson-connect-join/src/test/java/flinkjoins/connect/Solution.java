package flinkjoins.connect;

import static flinkjoins.connect.Exercise.GRACE;

import java.io.IOException;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;
import org.apache.flink.util.Collector;

class Solution extends KeyedCoProcessFunction<String, Order, Payment, Order> {
    private static final long serialVersionUID = 1L;

    transient ValueState<Order> waiting;
    transient ValueState<Long> firstPaid;

    @Override
    public void open(OpenContext context) {
        waiting = getRuntimeContext().getState(new ValueStateDescriptor<>("order", Order.class));
        firstPaid = getRuntimeContext().getState(new ValueStateDescriptor<>("first-paid", Long.class));
    }

    @Override
    public void processElement1(Order order, Context ctx, Collector<Order> out) throws IOException {
        waiting.update(order);
        ctx.timerService().registerEventTimeTimer(ctx.timestamp() + GRACE);
    }

    @Override
    public void processElement2(Payment payment, Context ctx, Collector<Order> out) throws IOException {
        if (firstPaid.value() == null || ctx.timestamp() < firstPaid.value()) {
            firstPaid.update(ctx.timestamp());
        }
        // This timer frees the state if no order comes. It never fires before the order's own timer.
        ctx.timerService().registerEventTimeTimer(ctx.timestamp() + GRACE);
    }

    @Override
    public void onTimer(long time, OnTimerContext ctx, Collector<Order> out) throws IOException {
        boolean paidInTime = firstPaid.value() != null && firstPaid.value() <= time;
        if (waiting.value() != null && !paidInTime) {
            out.collect(waiting.value());
        }
        waiting.clear();
        firstPaid.clear();
    }
}
