package flinkjoins.broadcast;

import flinkjoins.common.model.Flight;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ReadOnlyBroadcastState;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.functions.co.BroadcastProcessFunction;
import org.apache.flink.util.Collector;

/** The naive broadcast join: looks each flight up in as much of the table as has arrived. */
public class NameAtOnce extends BroadcastProcessFunction<Flight, AirlineChange, NamedFlight> {
    private static final long serialVersionUID = 1L;

    /** The airlines by their code. Each subtask has a copy of its own. */
    public static final MapStateDescriptor<String, AirlineChange> TABLE =
            new MapStateDescriptor<>("airlines", Types.STRING, Types.POJO(AirlineChange.class));

    /** Called in one subtask for each flight. It may only read the table. */
    @Override
    public void processElement(Flight flight, ReadOnlyContext context, Collector<NamedFlight> out) throws Exception {
        out.collect(name(flight, context.getBroadcastState(TABLE)));
    }

    /** Called in every subtask for each change, so that all the copies stay alike. */
    @Override
    public void processBroadcastElement(AirlineChange change, Context context, Collector<NamedFlight> out)
            throws Exception {
        BroadcastState<String, AirlineChange> table = context.getBroadcastState(TABLE);
        switch (change.kind()) {
            case PUT -> table.put(change.carrier(), change);
            case REMOVE -> table.remove(change.carrier());
            case LOADED -> {}
        }
    }

    static NamedFlight name(Flight flight, ReadOnlyBroadcastState<String, AirlineChange> table) throws Exception {
        return NamedFlight.of(flight, table.get(flight.carrier()));
    }
}
