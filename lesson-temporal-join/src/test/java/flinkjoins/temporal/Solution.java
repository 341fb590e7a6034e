package flinkjoins.temporal;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.apache.flink.util.Collector;

class Solution extends WithState {
    private static final long serialVersionUID = 1L;

    @Override
    public void processElement1(Order order, Context context, Collector<PricedOrder> out) throws Exception {
        long time = context.timestamp();
        List<Order> orders = waiting.contains(time) ? waiting.get(time) : new ArrayList<>();
        orders.add(order);
        waiting.put(time, orders);
        context.timerService().registerEventTimeTimer(time);
    }

    @Override
    public void processElement2(ExchangeRate rate, Context context, Collector<PricedOrder> out) throws Exception {
        versions.put(context.timestamp(), rate);
    }

    @Override
    public void onTimer(long time, OnTimerContext context, Collector<PricedOrder> out) throws Exception {
        TreeSet<Long> past = new TreeSet<>();
        for (long published : versions.keys()) {
            if (published <= time) {
                past.add(published);
            }
        }
        ExchangeRate inForce = past.isEmpty() ? null : versions.get(past.pollLast());
        waiting.get(time).forEach(order -> out.collect(PricedOrder.of(order, inForce)));
        waiting.remove(time);
        for (long replaced : past) {
            versions.remove(replaced);
        }
    }
}
