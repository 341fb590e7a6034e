package flinkjoins.cdc.replay;

import flinkjoins.rows.BadInputException;
import flinkjoins.runner.Lesson;
import flinkjoins.runner.input.FileOrigin;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.input.SqlScript;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.ExplainDetail;
import org.apache.flink.table.api.SqlParserException;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.api.bridge.java.StreamStatementSet;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.util.ExceptionUtils;

/** Fits a query on the recorded changes into a lesson's job. */
public final class Replay {
    private final Lesson lesson;
    private final StreamTableEnvironment tables;
    private final CourseConnectors connectors;
    private final AddressOfTheDay temporalRule;
    private final List<List<ChangeEvent>> changes;

    public Replay(
            Lesson lesson,
            StreamTableEnvironment tables,
            DataStream<ChangeEvent> orders,
            DataStream<ChangeEvent> customers) {
        this.lesson = lesson;
        this.tables = tables;
        List<ChangeEvent> orderChanges = lesson.attempt(() -> all(ChangeEvent.ORDERS));
        List<ChangeEvent> customerChanges = lesson.attempt(() -> all(ChangeEvent.CUSTOMERS));
        changes = List.of(orderChanges, customerChanges);
        temporalRule = new AddressOfTheDay(orderChanges, customerChanges);
        connectors = new CourseConnectors(Map.of(
                "orders", new CourseConnectors.Input(orders, orderChanges),
                "customers", new CourseConnectors.Input(customers, customerChanges)));
        tables.loadModule("course", connectors);
    }

    private List<ChangeEvent> all(LessonInput<ChangeEvent> input) {
        if (!(lesson.origin(input) instanceof FileOrigin<ChangeEvent> origin)) {
            throw new BadInputException("this lesson replays files; for live changes, use --postgres");
        }
        List<ChangeEvent> changes = new ArrayList<>();
        origin.file().forEach(reportedAlready -> {}, changes::add);
        return changes;
    }

    /** Declares the tables, and prints what the script's last statement selects or inserts. */
    public void print(String script, ReplayOptions options) {
        PrintedTable sink = lesson.attempt(() -> {
            try {
                StreamStatementSet job = job(SqlScript.statements(SqlScript.named("tables") + script));
                if (options.plan) {
                    String plans = job.explain(ExplainDetail.CHANGELOG_MODE);
                    lesson.say(plans.split("== Optimized \\w+ Plan ==", -1)[1].strip());
                }
                job.attachAsDataStream();
                return connectors.sink();
            } catch (SqlParserException | ValidationException | TableException e) {
                throw ExceptionUtils.findThrowable(e, BadInputException.class).orElse(SqlScript.refusal(e));
            }
        });
        lesson.explainBy(sink.follows("TemporalJoin") ? temporalRule : CurrentRows.of(sink, script, changes));
        DataStream<PrintedTable.Line> lines = sink.lines(lesson.environment(), options.changelog, temporalRule);
        if (sink.follows("TemporalJoin") && sink.showsVersions()) {
            lesson.print(lines, (line, zone) -> line.json());
        } else {
            lesson.print(lines.map(PrintedTable.Line::json).setParallelism(1), (json, zone) -> json);
        }
    }

    private StreamStatementSet job(List<String> statements) {
        String last = statements.removeLast();
        for (String statement : statements) {
            if (!SqlScript.startsWith(statement, "CREATE", "ALTER", "DROP")) {
                throw new BadInputException("only CREATE, ALTER and DROP may come before the last statement");
            }
            tables.executeSql(statement);
        }
        TableDescriptor screen =
                TableDescriptor.forConnector(CourseConnectors.DATABASE).build();
        return SqlScript.startsWith(last, "INSERT")
                ? tables.createStatementSet().addInsertSql(last)
                : tables.createStatementSet().addInsert(screen, tables.sqlQuery(last));
    }
}
