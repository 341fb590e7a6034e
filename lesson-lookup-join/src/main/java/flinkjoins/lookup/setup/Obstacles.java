package flinkjoins.lookup.setup;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.h2.api.Trigger;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;

/** Makes the built-in server slow or unreliable, and counts the queries that it gets. */
final class Obstacles {
    /** H2 makes a trigger from its class's name alone, so a trigger finds its obstacles by its database's name. */
    private static final Map<String, Obstacles> BY_DATABASE = new ConcurrentHashMap<>();

    private static final long NANOS_PER_CHECK = Duration.ofMillis(50).toNanos();

    private final Duration latency;
    private final long failures;
    private long queries;
    private int running;
    private int mostAtOnce;
    private long firstStart;
    private long lastEnd;

    Obstacles(Duration latency, long failures) {
        this.latency = latency;
        this.failures = failures;
    }

    /** Puts the obstacles before every query of the table {@code planes}. */
    void putBefore(Connection owner) throws SQLException {
        BY_DATABASE.put(owner.getCatalog(), this);
        try (Statement statement = owner.createStatement()) {
            statement.execute(
                    "CREATE TRIGGER obstacles BEFORE SELECT ON planes CALL '" + BeforeSelect.class.getName() + "'");
        }
    }

    private void pass(SessionLocal session) throws SQLException {
        long number = start();
        try {
            long end = System.nanoTime() + latency.toNanos();
            while (end - System.nanoTime() > 0) {
                LockSupport.parkNanos(Math.min(end - System.nanoTime(), NANOS_PER_CHECK));
                // Throws once the client's query timeout has passed.
                session.checkCanceled();
            }
        } finally {
            end();
        }
        if (number <= failures) {
            throw new SQLException("the database is not available");
        }
    }

    private synchronized long start() {
        firstStart = queries == 0 ? System.nanoTime() : firstStart;
        mostAtOnce = Math.max(mostAtOnce, ++running);
        return ++queries;
    }

    private synchronized void end() {
        running--;
        lastEnd = System.nanoTime();
    }

    synchronized String describe() {
        String count = "the database got " + queries + (queries == 1 ? " query" : " queries");
        return latency.isZero() || lastEnd == 0
                ? count
                : String.format(
                        Locale.ROOT, "%s in %.2f s, up to %d at once", count, (lastEnd - firstStart) / 1e9, mostAtOnce);
    }

    /** Runs in the server, in the thread of the connection that has sent the query. */
    public static final class BeforeSelect implements Trigger {
        @Override
        public void fire(Connection connection, Object[] oldRow, Object[] newRow) throws SQLException {
            SessionLocal session =
                    (SessionLocal) connection.unwrap(JdbcConnection.class).getSession();
            requireNonNull(BY_DATABASE.get(session.getDatabase().getShortName()))
                    .pass(session);
        }
    }
}
