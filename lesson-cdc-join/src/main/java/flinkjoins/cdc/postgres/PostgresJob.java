package flinkjoins.cdc.postgres;

import static java.util.Objects.requireNonNull;

import flinkjoins.rows.BadInputException;
import flinkjoins.runner.Lesson;
import flinkjoins.runner.input.SqlScript;
import java.io.IOException;
import java.nio.file.Files;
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

    /** Runs until Ctrl-C, or until the job has failed several times in a row. */
    public static void run(Lesson lesson, TableEnvironment tables, PostgresOptions options) {
        lesson.attempt(() -> {
            SqlScript.statements(SqlScript.named("postgres")).forEach(tables::executeSql);
            StartingPoint start = new PostgresJob(tables).connect(options);
            lesson.closeAtEnd(() -> lesson.say(
                    "PostgreSQL keeps its log until this job resumes. If it never will, run: " + start.dropSlots()));

            Map.of(
                            // After a crash the source may repeat changes, and the join would count each of them twice.
                            "table.exec.source.cdc-events-duplicate", "true",
                            "execution.checkpointing.interval", "2 s",
                            "execution.checkpointing.dir",
                                    options.checkpoints
                                            .resolve(start.name())
                                            .toUri()
                                            .toString(),
                            "execution.checkpointing.externalized-checkpoint-retention", "RETAIN_ON_CANCELLATION",
                            // The job deletes the checkpoint that it resumed from, once it has a newer one.
                            "execution.state-recovery.claim-mode", "CLAIM",
                            "restart-strategy.type", "exponential-delay",
                            "restart-strategy.exponential-delay.attempts-before-reset-backoff", "5")
                    .forEach(tables.getConfig()::set);
            start.checkpoint()
                    .ifPresent(saved -> tables.getConfig()
                            .set("execution.state-recovery.path", saved.toUri().toString()));

            JobClient job =
                    tables.executeSql(SqlScript.named("upsert")).getJobClient().orElseThrow();
            lesson.closeAtEnd(() -> job.cancel().get(10, TimeUnit.SECONDS));
            lesson.say(start.checkpoint().map(saved -> "resuming from " + saved).orElse("reading the whole tables")
                    + ", and then following their changes; Ctrl-C stops");
            return job.getJobExecutionResult().get();
        });
    }

    /** Checks the database, and points the three tables at it. */
    private StartingPoint connect(PostgresOptions options) throws TableNotExistException {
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
            StartingPoint start = StartingPoint.of(database, into, Files.createDirectories(options.checkpoints));
            for (String source : sources) {
                addOptions(source, url.forSource(start.slot(source)));
            }
            addOptions("order_details", url.forSink(into));
            return start;
        } catch (SQLException e) {
            throw new BadInputException(BadInputException.printable(String.valueOf(e.getMessage()))).at("PostgreSQL");
        } catch (IOException e) {
            throw new BadInputException("it cannot be used; name a folder").at("--checkpoints " + options.checkpoints);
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
