package flinkjoins.benchmarks;

import static org.apache.flink.util.Preconditions.checkState;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.catalog.GenericInMemoryCatalog;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;

/** The SQL joins. Rows enter and leave as {@link RowData}, as through any connector, so nothing is converted. */
final class SqlJobs {
    private static final String COLUMNS =
            "k BIGINT NOT NULL, ts TIMESTAMP(3), id BIGINT, text STRING, WATERMARK FOR ts AS SOURCE_WATERMARK()";
    private static final String PAIRS = "SELECT l.id * " + Event.PAIR_FACTOR + " + COALESCE(r.id, -1) ";

    private SqlJobs() {}

    static void leftInterval(Input input) {
        run(
                input,
                COLUMNS,
                PAIRS + "FROM even l LEFT JOIN odd r ON l.k = r.k AND r.ts BETWEEN l.ts "
                        + offset(input.workload().lower()) + " AND l.ts "
                        + offset(input.workload().upper()),
                "IntervalJoin");
    }

    /** A primary key makes the versioned table without the cost of a deduplicating view. */
    static void temporal(Input input) {
        run(
                input,
                COLUMNS + ", PRIMARY KEY (k) NOT ENFORCED",
                PAIRS + "FROM odd l LEFT JOIN even FOR SYSTEM_TIME AS OF l.ts r ON l.k = r.k",
                "TemporalJoin");
    }

    private static String offset(long millis) {
        long size = Math.abs(millis);
        return (millis < 0 ? "-" : "+")
                + String.format(Locale.ROOT, " INTERVAL '%d.%03d' SECOND", size / 1000, size % 1000);
    }

    @SuppressWarnings("deprecation") // Only registerCatalog takes a catalog that is an object.
    private static void run(Input input, String evenColumns, String query, String expectedJoin) {
        InternalTypeInfo<RowData> type = InternalTypeInfo.of(DataTypes.ROW(
                        DataTypes.BIGINT().notNull(), DataTypes.TIMESTAMP(3), DataTypes.BIGINT(), DataTypes.STRING())
                .getLogicalType());
        Input.Sides<RowData, RowData> sides = input.sides(SqlJobs::row, type, SqlJobs::row, type);
        StreamTableEnvironment tables = StreamTableEnvironment.create(input.env());
        tables.registerCatalog("streams", new GenericInMemoryCatalog("streams") {
            @Override
            public Optional<Factory> getFactory() {
                return Optional.of(new StreamConnector(Map.of("even", sides.even(), "odd", sides.odd())));
            }
        });
        tables.useCatalog("streams");
        tables.executeSql("CREATE TABLE even (" + evenColumns + ") WITH ('connector' = 'streams')");
        tables.executeSql("CREATE TABLE odd (" + COLUMNS + ") WITH ('connector' = 'streams')");
        tables.executeSql("CREATE TABLE pairs (pair BIGINT) WITH ('connector' = 'streams')");
        checkState(tables.explainSql(query).contains(expectedJoin), "Not planned as %s: %s", expectedJoin, query);
        tables.createStatementSet().addInsertSql("INSERT INTO pairs " + query).attachAsDataStream();
    }

    private static RowData row(long key, long time, long number, String text) {
        return GenericRowData.of(key, TimestampData.fromEpochMillis(time), number, StringData.fromString(text));
    }
}
