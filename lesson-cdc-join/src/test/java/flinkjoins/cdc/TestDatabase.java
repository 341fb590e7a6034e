package flinkjoins.cdc;

import static java.util.Objects.requireNonNull;

import flinkjoins.testkit.Repository;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A new database with the shop's tables, on the server that {@code .ci/postgres} has started. */
record TestDatabase(String url, Connection connection) implements AutoCloseable {

    static TestDatabase create(String name) throws SQLException {
        String server = requireNonNull(System.getenv("POSTGRES_URL"), "run this test through .ci/postgres");
        try (TestDatabase first = new TestDatabase(server, DriverManager.getConnection(server))) {
            first.run("CREATE DATABASE " + name);
        }
        String url = server.replace("/postgres?", "/" + name + "?");
        TestDatabase database = new TestDatabase(url, DriverManager.getConnection(url));
        database.run(Repository.read(Repository.ROOT.resolve("lesson-cdc-join/data/shop.sql")));
        return database;
    }

    /** Runs statements, and returns the first column of any rows. */
    List<String> run(String sql) {
        try (Statement statement = connection.createStatement()) {
            List<String> values = new ArrayList<>();
            if (statement.execute(sql)) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
