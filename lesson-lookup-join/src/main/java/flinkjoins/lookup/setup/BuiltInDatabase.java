package flinkjoins.lookup.setup;

import flinkjoins.lookup.Database;
import flinkjoins.lookup.Plane;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import org.h2.tools.Server;

/** An H2 server on loopback, with the table {@code planes} in memory. */
final class BuiltInDatabase implements AutoCloseable {
    private final Server server;
    private final Database database;

    /** The database lasts for as long as this connection is open. */
    private final Connection owner;

    BuiltInDatabase(Obstacles obstacles) throws SQLException {
        String name = "mem:" + UUID.randomUUID();
        String password = UUID.randomUUID().toString();
        // H2 would answer a repeated query from a cache of its own, and so without the obstacles.
        owner = DriverManager.getConnection(
                "jdbc:h2:" + name + ";OPTIMIZE_REUSE_RESULTS=FALSE;DB_CLOSE_ON_EXIT=FALSE", "lesson", password);
        try (Statement statement = owner.createStatement()) {
            statement.execute("""
                    CREATE TABLE planes (
                        tailnum VARCHAR PRIMARY KEY, model VARCHAR, seats INTEGER, updated TIMESTAMP WITH TIME ZONE)""");
        }
        obstacles.putBefore(owner);
        server = Server.createTcpServer("-tcpPort", "0", "-tcpDaemon").start();
        database = new Database("jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/" + name + ";USER=lesson", password);
    }

    Database database() {
        return database;
    }

    /** Inserts each plane, or updates the row with its tail number. */
    static void write(Database database, List<Plane> planes) throws SQLException {
        try (Connection connection = DriverManager.getConnection(database.url(), null, database.password());
                PreparedStatement merge = connection.prepareStatement("MERGE INTO planes VALUES (?, ?, ?, ?)")) {
            for (Plane plane : planes) {
                merge.setString(1, plane.tailnum());
                merge.setString(2, plane.model());
                merge.setObject(3, plane.seats());
                merge.setObject(4, plane.updated());
                merge.addBatch();
            }
            merge.executeBatch();
        }
    }

    @Override
    public void close() throws SQLException {
        server.stop();
        owner.close();
    }
}
