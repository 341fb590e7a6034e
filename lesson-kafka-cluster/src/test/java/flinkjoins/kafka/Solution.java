package flinkjoins.kafka;

import flinkjoins.common.model.Order;
import java.time.Duration;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

final class Solution {

    static DataStream<Order> dropRepeats(DataStream<Order> orders) {
        return orders.keyBy(Order::orderNo).process(new FirstOnly()).uid("drop-repeats");
    }

    static class FirstOnly extends KeyedProcessFunction<String, Order, Order> {
        private static final long serialVersionUID = 1L;

        private transient ValueState<Boolean> seen;

        @Override
        public void open(OpenContext context) {
            seen = getRuntimeContext().getState(new ValueStateDescriptor<>("seen", Types.BOOLEAN));
        }

        @Override
        public void processElement(Order order, Context context, Collector<Order> out) throws Exception {
            if (seen.value() == null) {
                seen.update(true);
                context.timerService()
                        .registerEventTimeTimer(
                                context.timestamp() + Duration.ofHours(1).toMillis());
                out.collect(order);
            }
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Order> out) {
            seen.clear();
        }
    }

    private Solution() {}
}
