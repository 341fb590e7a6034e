package flinkjoins.sql.run;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.runner.Lesson;
import flinkjoins.runner.input.Origin;
import flinkjoins.runner.input.SqlScript;
import flinkjoins.runner.rule.JoinRule;
import flinkjoins.runner.source.InputStreams;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.SqlParserException;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;

/** Fits a query into a lesson's job: the lesson's streams become its tables, and its rows are printed. */
public final class SqlRunner {
    private final Lesson lesson;
    private final OutputOptions options;
    private final StreamTableEnvironment tables;
    private final CourseConnector connector;

    public SqlRunner(
            Lesson lesson,
            OutputOptions options,
            StreamTableEnvironment tables,
            DataStream<Order> orders,
            DataStream<ExchangeRate> rates) {
        this.lesson = lesson;
        this.options = options;
        this.tables = tables;
        this.connector = new CourseConnector(Map.of("orders", orders, "rates", rates));
        tables.loadModule("course", connector);
    }

    /** A sink for a query. If Flink refuses the query, the program ends with Flink's reason. */
    public void print(
            String sql, BiFunction<TableEnvironment, String, Table> join, Function<Table, DataStream<Row>> toStream) {
        lesson.attempt(() -> {
            try {
                if (options.plan) {
                    lesson.say(sql);
                }
                setZone(options.zone());
                Table table = join.apply(tables, sql);
                print(table, QueryPlan.of(table), toStream);
                return table;
            } catch (SqlParserException | ValidationException | TableException e) {
                throw SqlScript.refusal(e);
            }
        });
    }

    private void print(Table table, QueryPlan plan, Function<Table, DataStream<Row>> toStream) {
        if (options.plan) {
            lesson.say(plan.execution());
        }
        // SQL aligns all windows to the session's zone. The course aligns only whole days.
        boolean days = plan.windowSize()
                .filter(size -> size.equals(Duration.ofDays(size.toDays())))
                .isPresent();
        ZoneId localDays = days && !options.zone().equals(ZoneOffset.UTC) ? options.zone() : null;
        if (plan.windowSize().isPresent() && !days) {
            setZone(ZoneOffset.UTC);
        }
        boolean pricesOrders = Change.isPricedOrder(table.getResolvedSchema());
        List<Origin<?>> origins = lesson.origins();
        connector.times = TableTimes.of(plan, origins, options.hasUi(), localDays);

        // The interval join has one timer for a key's rows, so a row that came out of order is padded when the newer
        // row's timer fires: behind the join's own watermark.
        long disorder = origins.stream()
                .mapToLong(origin -> origin.maxDelay().toMillis())
                .max()
                .orElseThrow();
        long lag = plan.hasIntervalJoin() ? connector.times.ahead() + disorder + 1 : 0;
        boolean live = origins.stream().anyMatch(Origin::isLive);
        boolean pairsAreFinal = pricesOrders && plan.pairsAreFinal();
        boolean changelog = options.changelog || (live && plan.retracts() && !pairsAreFinal);
        JoinRule rule = plan.rule(localDays);
        Results results = new Results(rule, pricesOrders, plan.retracts() && !changelog, pairsAreFinal, live, lag);
        DataStream<Change> changes = InputStreams.chain(
                toStream.apply(Results.withPlainTimes(table)),
                "Read the query's rows",
                TypeInformation.of(Change.class),
                results);

        if (options.changelog) {
            lesson.stepByStep();
        }
        lesson.explainBy(rule);
        if (pricesOrders) {
            lesson.print(changes, (change, zone) -> change.print(changelog));
        } else {
            lesson.print(changes.map(change -> change.print(changelog)).setParallelism(1), (line, zone) -> line);
        }
    }

    private void setZone(ZoneId zone) {
        tables.getConfig().setLocalTimeZone(zone instanceof ZoneOffset offset ? ZoneId.ofOffset("GMT", offset) : zone);
    }
}
