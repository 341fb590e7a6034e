package flinkjoins.broadcast;

import static flinkjoins.broadcast.Exercise.NEXT;

import java.util.Map;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.util.Collector;

class Solution extends NameAtOnce {
    private static final long serialVersionUID = 1L;

    @Override
    public void processBroadcastElement(AirlineChange change, Context context, Collector<NamedFlight> out)
            throws Exception {
        BroadcastState<String, AirlineChange> table = context.getBroadcastState(TABLE);
        BroadcastState<String, AirlineChange> next = context.getBroadcastState(NEXT);
        if (change.kind() == AirlineChange.Kind.PUT) {
            next.put(change.carrier(), change);
        } else if (change.kind() == AirlineChange.Kind.LOADED) {
            table.clear();
            for (Map.Entry<String, AirlineChange> entry : next.entries()) {
                table.put(entry.getKey(), entry.getValue());
            }
            next.clear();
        }
    }
}
