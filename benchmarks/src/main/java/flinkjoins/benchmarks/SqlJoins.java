package flinkjoins.benchmarks;

import static org.apache.flink.util.Preconditions.checkState;

import java.time.LocalTime;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;

/** The rivals in SQL. Their inputs are converted in the source's task, which has time to spare. */
final class SqlJoins {
    /** The payloads are selected, or the planner would drop them before the join. */
    private static final String SELECT =
            "SELECT l.n, COALESCE(r.n, " + Meter.NO_PARTNER + "), l.text, r.text, l.tags, r.tags FROM l LEFT JOIN r ";

    private SqlJoins() {}

    static final class LeftInterval implements Comparison.Join {
        @Override
        public DataStream<Long> apply(Input input) {
            Shape shape = input.shape();
            String on = "ON l.k = r.k AND r.ts BETWEEN " + after(shape.lower()) + " AND " + after(shape.upper());
            return join(input, columns(), on, "IntervalJoin");
        }

        @Override
        public long watermarkDelay(Shape shape) {
            return Math.max(-shape.lower(), shape.upper());
        }
    }

    /** A primary key makes the versioned table without the cost of a deduplicating view. */
    static DataStream<Long> temporal(Input input) {
        Schema.Builder versions = columns().primaryKey("k");
        return join(input, versions, "FOR SYSTEM_TIME AS OF l.ts ON l.k = r.k", "TemporalJoin");
    }

    private static DataStream<Long> join(Input input, Schema.Builder right, String on, String operator) {
        StreamTableEnvironment sql = StreamTableEnvironment.create(input.left().getExecutionEnvironment());
        sql.createTemporaryView("l", rows(input.left()), columns().build());
        sql.createTemporaryView("r", rows(input.right()), right.build());
        Table results = sql.sqlQuery(SELECT + on);
        checkState(results.explain().contains(operator), "Not planned as %s: %s", operator, on);
        return sql.toDataStream(results).map(row -> Meter.result(row.<Long>getFieldAs(0), row.<Long>getFieldAs(1)));
    }

    private static DataStream<Row> rows(DataStream<Event> events) {
        return events.map(
                event -> Row.of(event.key(), event.number(), event.text(), event.tags()),
                Types.ROW_NAMED(
                        new String[] {"k", "n", "text", "tags"}, Types.STRING, Types.LONG, Types.STRING, Event.TAGS));
    }

    private static Schema.Builder columns() {
        return Schema.newBuilder()
                .column("k", "STRING NOT NULL")
                .column("n", "BIGINT")
                .column("text", "STRING")
                .column("tags", "MAP<STRING, STRING>")
                .columnByMetadata("ts", DataTypes.TIMESTAMP_LTZ(3), "rowtime")
                .watermark("ts", "SOURCE_WATERMARK()");
    }

    private static String after(long millis) {
        LocalTime length = LocalTime.ofNanoOfDay(Math.abs(millis) * 1_000_000);
        return "l.ts %s INTERVAL '%tT.%<tL' HOUR TO SECOND".formatted(millis < 0 ? "-" : "+", length);
    }
}
