package flinkjoins.lookup;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the table {@code planes} over JDBC. Several threads may use it at once. There is nothing of Flink in it. */
public final class PlaneTable implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PlaneTable.class);
    private static final String QUERY = "SELECT model, seats, updated FROM planes WHERE tailnum = ?";
    private static final int TIMEOUT_SECONDS = 2;
    private static final int ATTEMPTS = 3;

    private static final RetryPolicy<Optional<Plane>> RETRY = RetryPolicy.<Optional<Plane>>builder()
            .handle(SQLException.class)
            .withMaxAttempts(ATTEMPTS)
            .withBackoff(Duration.ofMillis(200), Duration.ofSeconds(1))
            .onFailedAttempt(attempt -> LOG.warn("A lookup failed", attempt.getLastException()))
            .build();

    private final HikariDataSource pool;

    public PlaneTable(Database database, int connections) {
        HikariConfig settings = new HikariConfig();
        settings.setJdbcUrl(database.url());
        settings.setPassword(database.password());
        settings.setMaximumPoolSize(connections);
        settings.setConnectionTimeout(TIMEOUT_SECONDS * 1000L);
        // Connect in the background, so that a database which is down at the start is retried like any other failure.
        settings.setInitializationFailTimeout(-1);
        pool = new HikariDataSource(settings);
    }

    /** Empty only if the database says that it has no such row. If the database does not answer, this throws. */
    public Optional<Plane> find(String tailnum) throws SQLException {
        try {
            return Failsafe.with(RETRY).get(() -> query(tailnum));
        } catch (FailsafeException e) {
            throw new SQLException("the lookup of '" + tailnum + "' failed " + ATTEMPTS + " times: " + reason(e));
        }
    }

    private Optional<Plane> query(String tailnum) throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement query = connection.prepareStatement(QUERY)) {
            // The first limit stops a slow query. The second is for a server that has gone silent altogether.
            query.setQueryTimeout(TIMEOUT_SECONDS);
            connection.setNetworkTimeout(Runnable::run, 2 * TIMEOUT_SECONDS * 1000);
            // A bound parameter stays a value, whatever a flight has for a tail number.
            query.setString(1, tailnum);
            try (ResultSet rows = query.executeQuery()) {
                Optional<Plane> plane = rows.next() ? Optional.of(plane(tailnum, rows)) : Optional.empty();
                if (plane.isPresent() && rows.next()) {
                    throw new SQLException("several rows have this tail number; make tailnum the primary key");
                }
                return plane;
            }
        }
    }

    private static Plane plane(String tailnum, ResultSet row) throws SQLException {
        Timestamp updated = row.getTimestamp("updated");
        return new Plane(
                tailnum,
                row.getString("model"),
                row.getObject("seats", Integer.class),
                updated == null ? null : updated.toInstant());
    }

    /** The driver's own words. The pool wraps them in "Connection is not available". */
    private static String reason(Throwable failure) {
        return failure.getCause() instanceof SQLException cause ? reason(cause) : failure.toString();
    }

    @Override
    public void close() {
        pool.close();
    }
}
