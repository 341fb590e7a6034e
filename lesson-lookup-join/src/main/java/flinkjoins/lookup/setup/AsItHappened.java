package flinkjoins.lookup.setup;

import static flinkjoins.lookup.setup.LookupData.FLIGHTS;
import static flinkjoins.lookup.setup.LookupData.PLANES;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import flinkjoins.common.model.Flight;
import flinkjoins.lookup.Database;
import flinkjoins.lookup.FlightWithPlane;
import flinkjoins.lookup.Plane;
import flinkjoins.lookup.PlaneTable;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.util.IOUtils;

/**
 * Shows what the lookup would have given on the day. It takes one flight at a time, sets the cache's clock to the
 * flight's time, and first writes the changes up to that time to the database.
 */
final class AsItHappened extends RichMapFunction<Flight, FlightWithPlane> {
    private static final long serialVersionUID = 1L;

    private final Database database;
    private final Duration timeToLive;
    private final ArrayDeque<Plane> changesToCome;
    private long now = Long.MIN_VALUE;
    private transient PlaneTable table;
    private transient LoadingCache<String, Optional<Plane>> cache;

    AsItHappened(Database database, Duration timeToLive, List<Plane> history) {
        this.database = database;
        this.timeToLive = timeToLive;
        this.changesToCome = new ArrayDeque<>(history);
    }

    @Override
    public void open(OpenContext context) {
        table = new PlaneTable(database, 1);
        cache = Caffeine.newBuilder()
                .expireAfterWrite(timeToLive)
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(now))
                .executor(Runnable::run)
                .build(table::find);
    }

    @Override
    public FlightWithPlane map(Flight flight) throws SQLException {
        now = Math.max(now, FLIGHTS.timeOf(flight));
        List<Plane> due = new ArrayList<>();
        while (!changesToCome.isEmpty() && PLANES.timeOf(changesToCome.element()) <= now) {
            due.add(changesToCome.remove());
        }
        if (!due.isEmpty()) {
            BuiltInDatabase.write(database, due);
        }
        return FlightWithPlane.of(
                flight,
                flight.tailnum() == null ? null : cache.get(flight.tailnum()).orElse(null));
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(table);
    }
}
