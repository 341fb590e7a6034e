package flinkjoins.temporal;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import java.util.List;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;

/** The state that a simple as-of join needs. Flink keeps a separate copy of it for each key. */
public abstract class WithState extends KeyedCoProcessFunction<String, Order, ExchangeRate, PricedOrder> {
    private static final long serialVersionUID = 1L;

    /** The current key's orders that have no price yet, by time. */
    transient MapState<Long, List<Order>> waiting;

    /** The current key's rates, by time. A map in state is not sorted. */
    transient MapState<Long, ExchangeRate> versions;

    @Override
    public void open(OpenContext context) {
        waiting = getRuntimeContext()
                .getMapState(new MapStateDescriptor<>("waiting", Types.LONG, Types.LIST(Types.POJO(Order.class))));
        versions = getRuntimeContext()
                .getMapState(new MapStateDescriptor<>("versions", Types.LONG, Types.POJO(ExchangeRate.class)));
    }
}
