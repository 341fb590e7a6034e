package flinkjoins.lookup;

import flinkjoins.common.model.Flight;
import flinkjoins.lookup.FlightWithPlane.Lookup;
import java.time.Duration;
import java.util.List;
import org.apache.flink.streaming.api.functions.async.ResultFuture;

class Solution extends AsyncLookup {
    private static final long serialVersionUID = 1L;

    Solution(Database database) {
        super(database, Duration.ofHours(8));
    }

    @Override
    public void asyncInvoke(Flight flight, ResultFuture<FlightWithPlane> result) {
        if (flight.tailnum() == null) {
            result.complete(List.of(FlightWithPlane.of(flight, null)));
            return;
        }
        cache.get(flight.tailnum())
                .thenApply(plane -> FlightWithPlane.of(flight, plane.orElse(null)))
                .exceptionally(failure -> FlightWithPlane.of(flight, null, Lookup.NO_ANSWER))
                .thenAccept(joined -> result.complete(List.of(joined)));
    }

    @Override
    public void timeout(Flight flight, ResultFuture<FlightWithPlane> result) {
        result.complete(List.of(FlightWithPlane.of(flight, null, Lookup.NO_ANSWER)));
    }
}
