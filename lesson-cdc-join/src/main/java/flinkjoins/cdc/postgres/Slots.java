package flinkjoins.cdc.postgres;

import flinkjoins.rows.BadInputException;
import java.sql.SQLException;

/** The replication slots of the job that writes one result table. Their names start alike. */
record Slots(String prefix) {
    private static final String OURS = " FROM pg_replication_slots WHERE starts_with(slot_name, ?)";

    /**
     * Clears away what an earlier run has left, so that this one can fill the table from a new snapshot. The earlier
     * run's slots prove that the rows are this job's own; a table with anybody else's rows is refused.
     */
    static Slots startAnew(Database database, String into) throws SQLException {
        String prefix = database.ask("SELECT 'flink_joins_' || left(md5(current_database() || ?), 8) || '_'", into)
                .getFirst();
        if (!database.ask("SELECT slot_name" + OURS + " AND active", prefix).isEmpty()) {
            throw new BadInputException("another job is writing " + into + "; stop it first");
        } else if (!database.isEmpty(into)
                && database.ask("SELECT slot_name" + OURS, prefix).isEmpty()) {
            throw new BadInputException(
                    into + " has rows, but no replication slot shows that this job wrote them; empty the table first");
        }
        database.empty(into);
        database.ask("SELECT pg_drop_replication_slot(slot_name)" + OURS, prefix);
        return new Slots(prefix);
    }

    String of(String table) {
        return prefix + table;
    }

    /** What to run when the job has stopped. */
    String dropStatement() {
        return "SELECT pg_drop_replication_slot(slot_name)" + OURS.replace("?", "'" + prefix + "'");
    }
}
