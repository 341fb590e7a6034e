package flinkjoins.sql.run;

import flinkjoins.common.data.OrderData;
import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.rows.BadInputException;
import flinkjoins.runner.Lesson;
import flinkjoins.runner.input.FileOrigin;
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

/** Fits a query into a lesson's job, and keeps it clear of the places where Flink SQL would lose or misplace a row. */
public final class SqlRunner {
    /** Longer than the time from the year 1 to 1970, plus the widest bounds. */
    private static final long PAST_1970 = 1L << 46;

    private final Lesson lesson;
    private final OutputOptions options;
    private final StreamTableEnvironment tables;
    private final CourseConnector connector;
    private final List<Origin<?>> origins;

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
        this.origins = List.of(lesson.origin(OrderData.MORE_ORDERS), lesson.origin(OrderData.RATES));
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
        long ahead = plan.hasIntervalJoin() ? ahead(pricesOrders) : 0;
        connector.times = new ToRows.Times(ahead, localDays);

        // The interval join has one timer for a key's rows, so a row that came out of order is padded when the newer
        // row's timer fires: behind the join's own watermark.
        long disorder = origins.stream()
                .mapToLong(origin -> origin.maxDelay().toMillis())
                .max()
                .orElseThrow();
        long lag = plan.hasIntervalJoin() ? ahead + disorder + 1 : 0;
        boolean live = origins.stream().anyMatch(Origin::isLive);
        boolean pairsAreFinal = pricesOrders && plan.pairsAreFinal();
        boolean changelog = options.changelog || (live && plan.retracts() && !pairsAreFinal);
        JoinRule rule = plan.rule(localDays);
        Results results = new Results(rule, pricesOrders, plan.retracts() && !changelog, pairsAreFinal, live, lag);
        DataStream<Change> changes = InputStreams.chain(
                toStream.apply(table), "Read the query's rows", TypeInformation.of(Change.class), results);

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

    /**
     * SQL's interval join takes the watermark to be at least 0, and so misses pairs at or before the start of 1970. Such
     * rows get a later {@code rowtime}, if the query has the lesson's columns and so does not show it.
     */
    private long ahead(boolean pricesOrders) {
        boolean early =
                origins.stream().anyMatch(origin -> origin instanceof FileOrigin<?> file && file.earliest() <= 0);
        if (early && !pricesOrders) {
            throw new BadInputException(
                    "Flink's SQL interval join misses rows at or before 1970-01-01 00:00:00 UTC; give them later times");
        }
        return pricesOrders && (early || origins.stream().anyMatch(Origin::isTyped)) ? PAST_1970 : 0;
    }

    private void setZone(ZoneId zone) {
        tables.getConfig().setLocalTimeZone(zone instanceof ZoneOffset offset ? ZoneId.ofOffset("GMT", offset) : zone);
    }
}
