package flinkjoins.broadcast;

import flinkjoins.common.model.Flight;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.util.Collector;

/** A broadcast join that holds the flights back until the whole table has arrived. */
public class NameWhenLoaded extends NameAtOnce implements CheckpointedFunction {
    private static final long serialVersionUID = 1L;

    /** Has an entry once the table has loaded. A plain boolean field would be false again after a restart. */
    public static final MapStateDescriptor<String, Boolean> STATUS =
            new MapStateDescriptor<>("status", Types.STRING, Types.BOOLEAN);

    @SuppressWarnings("NullAway.Init")
    private transient ListState<Flight> held;

    @Override
    public void processElement(Flight flight, ReadOnlyContext context, Collector<NamedFlight> out) throws Exception {
        if (context.getBroadcastState(STATUS).contains("loaded")) {
            super.processElement(flight, context, out);
        } else {
            held.add(flight);
        }
    }

    @Override
    public void processBroadcastElement(AirlineChange change, Context context, Collector<NamedFlight> out)
            throws Exception {
        super.processBroadcastElement(change, context, out);
        if (change.kind() == AirlineChange.Kind.LOADED) {
            context.getBroadcastState(STATUS).put("loaded", true);
            for (Flight flight : held.get()) {
                out.collect(name(flight, context.getBroadcastState(TABLE)));
            }
            held.clear();
        }
    }

    /** The flights have no key, so their list is operator state: one list for each subtask. */
    @Override
    public void initializeState(FunctionInitializationContext context) throws Exception {
        held = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("held", Flight.class));
    }

    @Override
    public void snapshotState(FunctionSnapshotContext context) {
        // Flink writes the list into the checkpoint by itself.
    }
}
