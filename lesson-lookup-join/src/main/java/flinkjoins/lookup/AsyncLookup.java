package flinkjoins.lookup;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import flinkjoins.common.model.Flight;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.functions.async.ResultFuture;
import org.apache.flink.streaming.api.functions.async.RichAsyncFunction;
import org.apache.flink.util.IOUtils;

/**
 * A lookup that never makes Flink's thread wait. JDBC calls block, so they run on threads of the function's own. Each
 * subtask has its own threads, connections and cache.
 */
public class AsyncLookup extends RichAsyncFunction<Flight, FlightWithPlane> {
    private static final long serialVersionUID = 1L;
    private static final int CONNECTIONS = 20;

    private final Database database;
    private final Duration timeToLive;

    // These cannot be serialized and sent to a subtask, so each subtask makes them in open.
    private transient PlaneTable table;
    private transient ExecutorService threads;
    transient AsyncLoadingCache<String, Optional<Plane>> cache;

    /** Takes the table's database, and for how long the cache keeps an answer. */
    public AsyncLookup(Database database, Duration timeToLive) {
        this.database = database;
        this.timeToLive = timeToLive;
    }

    @Override
    public void open(OpenContext context) {
        table = new PlaneTable(database, CONNECTIONS);
        threads = Executors.newFixedThreadPool(CONNECTIONS);
        cache = Caffeine.newBuilder()
                .maximumSize(100_000)
                .expireAfterWrite(timeToLive)
                .executor(threads)
                .buildAsync(table::find);
    }

    @Override
    public void asyncInvoke(Flight flight, ResultFuture<FlightWithPlane> result) {
        if (flight.tailnum() == null) {
            result.complete(List.of(FlightWithPlane.of(flight, null)));
            return;
        }
        cache.get(flight.tailnum())
                .thenAccept(plane -> result.complete(List.of(FlightWithPlane.of(flight, plane.orElse(null)))))
                .exceptionally(failure -> {
                    result.completeExceptionally(failure);
                    return null;
                });
    }

    @Override
    public void close() {
        // Flink calls this even if open has failed.
        if (threads != null) {
            threads.shutdownNow();
        }
        IOUtils.closeQuietly(table);
    }
}
