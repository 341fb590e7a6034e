package flinkjoins.cdc.postgres;

import flinkjoins.rows.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where a job starts. A checkpoint is good only with the replication slots that it was taken with, so its folder and
 * those slots share a name.
 *
 * @param checkpoint empty for a job that starts by reading the whole tables
 */
record StartingPoint(String name, Optional<Path> checkpoint) {
    private static final String SLOTS = " FROM pg_replication_slots WHERE starts_with(slot_name, ?)";

    /** An empty result table is filled anew. One that has rows can only be carried on from a checkpoint. */
    static StartingPoint of(Database database, String into, Path folder) throws SQLException, IOException {
        String prefix = database.ask("SELECT 'flink_joins_' || left(md5(current_database() || ?), 8) || '_'", into)
                .get(0);
        if (!database.ask("SELECT slot_name" + SLOTS + " AND active", prefix).isEmpty()) {
            throw new BadInputException("another job is writing " + into + "; stop it first");
        } else if (database.isEmpty(into)) {
            database.ask("SELECT pg_drop_replication_slot(slot_name)" + SLOTS, prefix);
            return new StartingPoint(prefix + Long.toHexString(System.currentTimeMillis()), Optional.empty());
        }
        List<String> slots = database.ask("SELECT slot_name" + SLOTS + " AND wal_status <> 'lost'", prefix);
        for (String slot : slots) {
            String name = slot.replaceFirst("_orders$", "");
            Optional<Path> checkpoint = newest(folder.resolve(name));
            if (checkpoint.isPresent() && slots.contains(name + "_customers")) {
                return new StartingPoint(name, checkpoint);
            }
        }
        throw new BadInputException(into + " has rows, but " + folder + " has no checkpoint that fits the server's"
                + " replication slots; name the folder of the last run, or empty the table to start anew");
    }

    private static Optional<Path> newest(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return Optional.empty();
        }
        try (Stream<Path> metadata = Files.find(folder, 3, (file, attributes) -> file.endsWith("_metadata"))) {
            return metadata.map(Path::getParent)
                    .max(Comparator.comparingLong(checkpoint ->
                            Long.parseLong(checkpoint.getFileName().toString().replace("chk-", ""))));
        }
    }

    String slot(String table) {
        return name + "_" + table;
    }

    /** What to run when the job is no longer wanted. */
    String dropSlots() {
        return "SELECT pg_drop_replication_slot(slot_name)" + SLOTS.replace("?", "'" + name + "'");
    }
}
