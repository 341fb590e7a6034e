package flinkjoins.sql;

import static flinkjoins.common.data.OrderData.MORE_ORDERS;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.runner.Lesson;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.input.SqlScript;
import flinkjoins.sql.run.QueryOptions;
import flinkjoins.sql.run.SqlRunner;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/** Joins orders and rates in Flink SQL. The tables and the queries are in {@code src/main/resources/sql}. */
public final class SqlJoinsLesson {

    public static void main(String[] args) {
        // The environment: a small Flink inside this JVM, and a SQL session on top of it.
        QueryOptions options = new QueryOptions();
        Lesson lesson = Lesson.start(args, options);
        StreamTableEnvironment tables = StreamTableEnvironment.create(lesson.environment());

        // Two sources, each with its own timestamps and watermarks. The connector 'course' shows them to SQL.
        DataStream<Order> orders = lesson.read(
                MORE_ORDERS,
                WatermarkStrategy.<Order>forBoundedOutOfOrderness(lesson.maxDelay(MORE_ORDERS))
                        .withTimestampAssigner((order, previous) -> order.time().toEpochMilli()));
        LessonInput<ExchangeRate> rateInput = options.rates();
        DataStream<ExchangeRate> rates = lesson.read(
                rateInput,
                WatermarkStrategy.<ExchangeRate>forBoundedOutOfOrderness(lesson.maxDelay(rateInput))
                        .withTimestampAssigner((rate, previous) -> rate.time().toEpochMilli()));
        SqlRunner runner = new SqlRunner(lesson, options.output, tables, orders, rates);

        // The join, and a sink that prints its rows. The query is interval.sql, unless an option chooses another.
        runner.print(options.query(), SqlJoinsLesson::join, tables::toChangelogStream);

        // So far the job has only been described. This runs it.
        lesson.execute();
    }

    /** Declares the tables, runs any statements that come before the query, and returns the query's result. */
    public static Table join(TableEnvironment tables, String sql) {
        List<String> statements = SqlScript.statements(SqlScript.named("tables") + sql);
        String query = statements.remove(statements.size() - 1);
        statements.forEach(tables::executeSql);
        return tables.sqlQuery(query);
    }

    private SqlJoinsLesson() {}
}
