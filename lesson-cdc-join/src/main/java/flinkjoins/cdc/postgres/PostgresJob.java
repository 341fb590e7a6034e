package flinkjoins.cdc.postgres;

import static java.util.Objects.requireNonNull;

import flinkjoins.rows.BadInputException;
import flinkjoins.runner.Lesson;
import flinkjoins.runner.input.SqlScript;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.catalog.Catalog;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.catalog.exceptions.TableNotExistException;

/** Runs {@code upsert.sql} on live tables: from Flink CDC, through the join, into the JDBC sink. */
public final class PostgresJob {
    private final TableEnvironment tables;
    private final Catalog catalog;

    private PostgresJob(TableEnvironment tables) {
        this.tables = tables;
        this.catalog = tables.getCatalog(tables.getCurrentCatalog()).orElseThrow();
    }

    /** Runs until Ctrl-C, or until the job fails. */
    public static void run(Lesson lesson, TableEnvironment tables, PostgresOptions options) {
        lesson.attempt(() -> {
            SqlScript.statements(SqlScript.named("postgres")).forEach(tables::executeSql);
            Slots slots = new PostgresJob(tables).connect(options);
            lesson.closeAtEnd(() -> lesson.say("PostgreSQL keeps its log until this job starts again. If it will not"
                    + " soon, run: " + slots.dropStatement()));
            Path checkpoints = lesson.folder().resolve("checkpoints");
            Map.of(
                            // The source promises each change at least once, and the join would count a repeat twice.
                            "table.exec.source.cdc-events-duplicate", "true",
                            // The source needs checkpoints to go from its snapshot to the log, and to free the log.
                            "execution.checkpointing.interval", "2 s",
                            "execution.checkpointing.dir", checkpoints.toUri().toString(),
                            // Flink CDC 3.6 can miss changes when it resumes from a checkpoint, so the job never does.
                            "restart-strategy.type", "none")
                    .forEach(tables.getConfig()::set);
            JobClient job =
                    tables.executeSql(SqlScript.named("upsert")).getJobClient().orElseThrow();
            lesson.closeAtEnd(() -> job.cancel().get(10, TimeUnit.SECONDS));
            lesson.say("reading the whole tables, and then following their changes; Ctrl-C stops");
            return job.getJobExecutionResult().get();
        });
    }

    /** Checks the database, and points the three tables at it. */
    private Slots connect(PostgresOptions options) throws TableNotExistException {
        PostgresUrl url = new PostgresUrl(options.url);
        try (Connection connection = url.connect()) {
            Database database = new Database(connection);
            List<String> sources = List.of("customers", "orders");
            for (String source : sources) {
                Map<String, String> declared = catalog.getTable(path(source)).getOptions();
                database.checkSource(
                        declared.get("schema-name") + "." + declared.get("table-name"),
                        schema(source),
                        requireNonNull(declared.get("debezium.publication.name")));
            }
            String into = database.table(options.into, schema("order_details"));
            Slots slots = Slots.startAnew(database, into);
            for (String source : sources) {
                addOptions(source, url.forSource(slots.of(source)));
            }
            addOptions("order_details", url.forSink(into));
            return slots;
        } catch (SQLException e) {
            throw new BadInputException(BadInputException.printable(String.valueOf(e.getMessage()))).at("PostgreSQL");
        }
    }

    /** Through the catalog, so that nothing from the command line is ever parsed as SQL. */
    private void addOptions(String table, Map<String, String> more) throws TableNotExistException {
        CatalogTable declared = (CatalogTable) catalog.getTable(path(table));
        Map<String, String> options = new HashMap<>(declared.getOptions());
        options.putAll(more);
        catalog.alterTable(path(table), declared.copy(options), false);
    }

    private ResolvedSchema schema(String table) {
        return tables.from(table).getResolvedSchema();
    }

    private ObjectPath path(String table) {
        return new ObjectPath(tables.getCurrentDatabase(), table);
    }
}
