package flinkjoins.connect;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * Matches each order with one payment that is made within a time limit. A row waits in state until its partner arrives,
 * or until its timer says that no partner can come any more. Then the row comes out alone.
 */
public final class MatchPayments extends KeyedCoProcessFunction<String, Order, Payment, Settlement> {
    private static final long serialVersionUID = 1L;

    public static final OutputTag<Order> LATE_ORDERS = new OutputTag<>("late-orders") {};
    public static final OutputTag<Payment> LATE_PAYMENTS = new OutputTag<>("late-payments") {};

    final Duration limit;

    // The rows that wait. Flink keeps a separate value for each key, and gives us the current row's.
    private transient ValueState<List<Order>> orders;
    private transient ValueState<List<Payment>> payments;

    public MatchPayments(Duration limit) {
        this.limit = limit;
    }

    @Override
    public void open(OpenContext context) {
        orders = waiting("orders", Order.class);
        payments = waiting("payments", Payment.class);
    }

    @Override
    public void processElement1(Order order, Context ctx, Collector<Settlement> out) throws IOException {
        if (ctx.timestamp() <= ctx.timerService().currentWatermark()) {
            ctx.output(LATE_ORDERS, order);
            return;
        }
        Payment payment = take(payments, waiting -> pays(order, waiting));
        if (payment == null) {
            add(orders, order);
            ctx.timerService().registerEventTimeTimer(deadline(order));
        } else {
            out.collect(Settlement.of(order, payment));
            cancelTimer(ctx, deadline(payment));
        }
    }

    @Override
    public void processElement2(Payment payment, Context ctx, Collector<Settlement> out) throws IOException {
        if (ctx.timestamp() <= ctx.timerService().currentWatermark()) {
            ctx.output(LATE_PAYMENTS, payment);
            return;
        }
        Order order = take(orders, waiting -> pays(waiting, payment));
        if (order == null) {
            add(payments, payment);
            ctx.timerService().registerEventTimeTimer(deadline(payment));
        } else {
            out.collect(Settlement.of(order, payment));
            cancelTimer(ctx, deadline(order));
        }
    }

    @Override
    public void onTimer(long time, OnTimerContext ctx, Collector<Settlement> out) throws IOException {
        Order unpaid;
        while ((unpaid = take(orders, order -> deadline(order) <= time)) != null) {
            out.collect(Settlement.of(unpaid, null));
        }
        Payment unclaimed;
        while ((unclaimed = take(payments, payment -> deadline(payment) <= time)) != null) {
            out.collect(Settlement.of(null, unclaimed));
        }
    }

    private boolean pays(Order order, Payment payment) {
        return !payment.time().isBefore(order.time()) && payment.time().toEpochMilli() <= deadline(order);
    }

    /** The last time that the order's payment can have. */
    private long deadline(Order order) {
        return order.time().plus(limit).toEpochMilli();
    }

    /** The last time that the payment's order can have. */
    private static long deadline(Payment payment) {
        return payment.time().toEpochMilli();
    }

    /** A key has only one timer for each time, so a row that still waits may be sharing this timer. */
    private void cancelTimer(Context ctx, long time) throws IOException {
        if (orders.value() == null && payments.value() == null) {
            ctx.timerService().deleteEventTimeTimer(time);
        }
    }

    private <T> ValueState<List<T>> waiting(String name, Class<T> type) {
        return getRuntimeContext().getState(new ValueStateDescriptor<>(name, Types.LIST(Types.POJO(type))));
    }

    private static <T> void add(ValueState<List<T>> state, T row) throws IOException {
        List<T> rows = Objects.requireNonNullElseGet(state.value(), ArrayList::new);
        rows.add(row);
        state.update(rows);
    }

    /** Removes and returns the first waiting row that passes the test, or returns null. */
    private static <T> @Nullable T take(ValueState<List<T>> state, Predicate<T> test) throws IOException {
        List<T> rows = Objects.requireNonNullElse(state.value(), List.of());
        T row = rows.stream().filter(test).findFirst().orElse(null);
        if (row != null) {
            rows.remove(row);
            // An empty list would stay in state for ever. Null clears the key's value.
            state.update(rows.isEmpty() ? null : rows);
        }
        return row;
    }
}
