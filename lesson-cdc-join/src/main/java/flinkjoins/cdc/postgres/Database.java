package flinkjoins.cdc.postgres;

import flinkjoins.rows.BadInputException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.flink.table.catalog.ResolvedSchema;

/** What the job asks PostgreSQL before it starts, so that a wrong set-up gets a message and not a wrong table. */
record Database(Connection connection) {

    /** Refuses a table whose changes would not all reach Flink. */
    void checkSource(String name, ResolvedSchema schema, String publication) throws SQLException {
        String table = table(name, schema);
        if (!ask("SHOW wal_level").contains("logical")) {
            throw new BadInputException("the server does not log changed rows; set wal_level = logical and restart it");
        } else if (!ask("SELECT relreplident FROM pg_class WHERE oid = ?::regclass", table)
                .contains("f")) {
            throw new BadInputException(
                    "the log lacks the old rows of " + table + "; run ALTER TABLE " + table + " REPLICA IDENTITY FULL");
        }
        String published = """
                SELECT pubname FROM pg_publication_tables NATURAL JOIN pg_publication
                WHERE format('%I.%I', schemaname, tablename)::regclass = ?::regclass
                  AND pubinsert AND pubupdate AND pubdelete""";
        if (!ask(published, table).contains(publication)) {
            throw new BadInputException("the changes of " + table + " are not published; run CREATE PUBLICATION "
                    + publication + " FOR TABLE customers, orders");
        }
    }

    /**
     * The name of a table that has this schema's columns and primary key, as PostgreSQL itself quotes it. The JDBC sink
     * puts a name into its statements as it is, so it must get no other.
     */
    String table(String name, ResolvedSchema schema) throws SQLException {
        String table = ask("SELECT oid::regclass FROM pg_class WHERE oid = to_regclass(?)", name).stream()
                .findFirst()
                .orElseThrow(() -> BadInputException.of(name, "is not a table; create it, as data/shop.sql does"));
        if (table.contains(":") || table.contains("?")) {
            throw BadInputException.of(name, "has a : or ?, which the JDBC sink takes for a parameter; rename it");
        }
        List<String> columns = ask("SELECT attname FROM pg_attribute WHERE attrelid = ?::regclass", table);
        List<String> key = ask("""
                SELECT attname FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND attnum = ANY (indkey)
                WHERE indrelid = ?::regclass AND indisprimary""", table);
        List<String> wantedKey = schema.getPrimaryKey().orElseThrow().getColumns();
        if (!columns.containsAll(schema.getColumnNames()) || !Set.copyOf(key).equals(Set.copyOf(wantedKey))) {
            throw BadInputException.of(
                    name,
                    "needs the columns " + String.join(", ", schema.getColumnNames()) + ", and the primary key "
                            + String.join(", ", wantedKey) + ", as in postgres.sql");
        }
        return table;
    }

    /** Takes a name that {@link #table} gave. */
    boolean isEmpty(String table) throws SQLException {
        return ask("SELECT 1 FROM " + table + " LIMIT 1").isEmpty();
    }

    /** Takes a name that {@link #table} gave. */
    void empty(String table) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("DELETE FROM " + table)) {
            statement.executeUpdate();
        }
    }

    /** The first column of a query's rows. */
    List<String> ask(String query, String... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            List<String> values = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        }
    }
}
