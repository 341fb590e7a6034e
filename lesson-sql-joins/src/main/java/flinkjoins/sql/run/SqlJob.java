package flinkjoins.sql.run;

import flinkjoins.common.feed.Streams;
import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.rule.LocalDayWindows;
import flinkjoins.rows.BadInputException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.SqlParserException;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;

/** Fits a query into a lesson's job, and keeps it clear of the places where Flink SQL would lose or misplace a row. */
public final class SqlJob {
    /**
     * SQL's interval join takes the watermark to be at least 0, and so misses pairs around and before 1970. It is shown
     * time stamps that are this much later, which is more than from the year 1 with the widest bounds.
     */
    private static final long AHEAD = 1L << 46;

    /** The part that the lesson teaches. */
    public interface Join {
        DataStream<Row> apply(
                StreamTableEnvironment tables, DataStream<Order> orders, DataStream<ExchangeRate> rates, Query query);
    }

    private SqlJob() {}

    public static DataStream<Change> run(
            Join join, Query query, DataStream<Order> orders, DataStream<ExchangeRate> rates, SqlOptions options) {
        StreamTableEnvironment tables = StreamTableEnvironment.create(orders.getExecutionEnvironment());
        tables.getConfig().setLocalTimeZone(sessionZone(options));
        DataStream<Row> rows;
        try {
            rows = join.apply(tables, retimed(orders, options), retimed(rates, options), query);
        } catch (SqlParserException | ValidationException | TableException e) {
            throw new BadInputException("Flink refuses the query: " + e.getMessage());
        }
        if (options.plan) {
            String plan = tables.explainSql(query.sql());
            options.notes.add(query.sql());
            options.notes.add(plan.substring(plan.indexOf("== Optimized Execution Plan ==")));
        }
        // The interval join has one timer for a key's rows, so a row that came out of order is padded when the newer
        // row's timer fires: behind the join's own watermark.
        long lag = options.join == SqlOptions.Join.INTERVAL ? AHEAD + options.disorder + 1 : 0;
        Results results = new Results(options.rule(), query.retracts() && !options.isScripted(), lag);
        return Streams.chain(rows, "Read the query's rows", TypeInformation.of(Change.class), results);
    }

    /** SQL aligns all windows to this zone, which is the machine's unless it is set. The course aligns only days. */
    private static ZoneId sessionZone(SqlOptions options) {
        ZoneId zone = options.windows() instanceof LocalDayWindows ? options.input.zone() : ZoneId.of("UTC");
        return zone instanceof ZoneOffset offset ? ZoneId.ofOffset("GMT", offset) : zone;
    }

    private static <T> DataStream<T> retimed(DataStream<T> rows, SqlOptions options) {
        if (options.join == SqlOptions.Join.INTERVAL) {
            return Retime.of(rows, time -> time + AHEAD, watermark -> watermark + AHEAD);
        } else if (options.windows() instanceof LocalDayWindows) {
            // Where clocks once went back at midnight, SQL ends the day at the first 23:59:59.999. So it is told of no
            // time after the last midnight.
            ZoneId zone = options.input.zone();
            return Retime.of(rows, time -> time, watermark -> lastMidnight(watermark + 1, zone) - 1);
        }
        return rows;
    }

    private static long lastMidnight(long time, ZoneId zone) {
        return LocalDate.ofInstant(Instant.ofEpochMilli(time), zone)
                .atStartOfDay(zone)
                .toInstant()
                .toEpochMilli();
    }
}
