package flinkjoins.sql;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.run.Lesson;
import flinkjoins.sql.run.Change;
import flinkjoins.sql.run.Query;
import flinkjoins.sql.run.SqlJob;
import flinkjoins.sql.run.SqlOptions;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.types.Row;

/** Joins orders and rates in Flink SQL. The queries are in {@code src/main/resources/sql}. */
public final class SqlJoinsLesson {

    /** Runs a query on two streams, which it knows as the tables {@code orders} and {@code rates}. */
    public static DataStream<Row> join(
            StreamTableEnvironment tables, DataStream<Order> orders, DataStream<ExchangeRate> rates, Query query) {
        tables.createTemporaryView("orders", appendOnly(tables, orders));
        tables.createTemporaryView(
                "rates", query.needsVersions() ? versioned(tables, rates) : appendOnly(tables, rates));
        Table joined = tables.sqlQuery(query.sql());
        // toDataStream refuses a query that may take a row back.
        return query.retracts() ? tables.toChangelogStream(joined) : tables.toDataStream(joined);
    }

    /** A column for each of the record's fields, and {@code rowtime}. */
    static Table appendOnly(StreamTableEnvironment tables, DataStream<?> rows) {
        return tables.fromDataStream(rows, withTimeAttribute(Schema.newBuilder()));
    }

    /** A table with one row for each currency, which each new rate replaces. */
    static Table versioned(StreamTableEnvironment tables, DataStream<ExchangeRate> rates) {
        String[] columns = {"from", "to", "rate", "time"};
        DataStream<Row> upserts = rates.map(
                        rate -> Row.of(rate.from(), rate.to(), rate.rate(), rate.time()),
                        Types.ROW_NAMED(columns, Types.STRING, Types.STRING, Types.BIG_DEC, Types.INSTANT))
                // A shuffle here could swap two rates of one currency and time.
                .setParallelism(rates.getParallelism());
        Schema keyed = withTimeAttribute(Schema.newBuilder().primaryKey("from"));
        return tables.fromChangelogStream(upserts, keyed, ChangelogMode.upsert());
    }

    /** Shows SQL the stream's own time stamps and watermarks. */
    private static Schema withTimeAttribute(Schema.Builder schema) {
        return schema.columnByMetadata("rowtime", "TIMESTAMP_LTZ(3)")
                .watermark("rowtime", "SOURCE_WATERMARK()")
                .build();
    }

    static final Lesson<Order, ExchangeRate, Change, SqlOptions> LESSON = Lesson.onChosen(Change::data, SqlOptions::new)
            .watermarksFor((delay, options) -> WatermarkStrategy.forBoundedOutOfOrderness(options.noteDelay(delay)))
            .join((orders, rates, options) ->
                    SqlJob.run(SqlJoinsLesson::join, options.query(), orders, rates, options));

    public static void main(String[] args) {
        LESSON.main(args);
    }

    private SqlJoinsLesson() {}
}
