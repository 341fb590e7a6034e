package flinkjoins.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.options.Options;
import flinkjoins.common.rule.JoinType;
import flinkjoins.common.run.LocalFlink;
import flinkjoins.sql.run.Query;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the walkthrough says of Flink SQL itself, with none of the course's machinery in between. */
@Timeout(300)
class FlinkSqlTest {
    private static final AtomicLong NULL_ROW_SEEN = new AtomicLong(Long.MAX_VALUE);

    private final StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(
            1,
            Configuration.fromMap(Map.of(
                    "rest.bind-address",
                    "127.0.0.1",
                    "jobmanager.bind-host",
                    "127.0.0.1",
                    "taskmanager.bind-host",
                    "127.0.0.1",
                    "taskmanager.host",
                    "127.0.0.1",
                    "pipeline.generic-types",
                    "false")));
    private final StreamTableEnvironment tables = StreamTableEnvironment.create(env);

    @BeforeAll
    static void quiet() {
        LocalFlink.log(Options.LogLevel.OFF);
    }

    private static Query query(String name) {
        return Query.named(name)
                .with(JoinType.LEFT)
                .with("lower", -499)
                .with("upper", 499)
                .with("size", 1_000)
                .with("maxAge", 1_000);
    }

    private DataStream<Order> orderAt(long time) {
        return env.fromData(new Order("A", "CNY", BigDecimal.ONE, Instant.ofEpochMilli(time), new ArrayList<>()))
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Order>forBoundedOutOfOrderness(Duration.ofDays(1))
                        .withTimestampAssigner((order, stamp) -> order.time().toEpochMilli()));
    }

    private DataStream<ExchangeRate> ratesAt(long... times) {
        return env.fromData(Arrays.stream(times)
                        .mapToObj(time -> new ExchangeRate("CNY", "USD", BigDecimal.ONE, Instant.ofEpochMilli(time)))
                        .toList())
                .assignTimestampsAndWatermarks(WatermarkStrategy.<ExchangeRate>forBoundedOutOfOrderness(
                                Duration.ofDays(1))
                        .withTimestampAssigner((rate, stamp) -> rate.time().toEpochMilli()));
    }

    @ParameterizedTest
    @CsvSource({
        "interval, IntervalJoin",
        "window, WindowJoin",
        "temporal, TemporalJoin",
        "temporal-max-age, TemporalJoin",
        "regular, Join",
        "accidental, Join"
    })
    void planNamesTheJoin(String name, String operator) {
        Query query = name.startsWith("temporal") ? query(name).onVersions() : query(name);
        SqlJoinsLesson.join(tables, orderAt(0), ratesAt(0), query.retracting());

        assertThat(tables.explainSql(query.sql()))
                .containsPattern("\\b" + operator + "\\(.*joinType=\\[LeftOuterJoin]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"r.rowtime BETWEEN; r.`time` BETWEEN", "BETWEEN (.*) AND .*; >= $1", "AND r.rowtime; OR r.rowtime"
            })
    void smallChangesToTheConditionLoseTheIntervalJoin(String part, String replacement) {
        String sql = query("interval").sql().replaceFirst(part, replacement);
        SqlJoinsLesson.join(tables, orderAt(0), ratesAt(0), new Query(sql, false, true));

        assertThat(tables.explainSql(sql)).containsPattern("\\bJoin\\(").doesNotContain("IntervalJoin");
    }

    @Test
    void appendOnlySinkRefusesARegularLeftJoin() {
        assertThatThrownBy(() -> SqlJoinsLesson.join(tables, orderAt(0), ratesAt(0), query("regular")))
                .hasMessageContaining("doesn't support consuming update and delete changes");
    }

    @Test
    void temporalJoinRefusesRatesWithoutAPrimaryKey() {
        assertThatThrownBy(() -> SqlJoinsLesson.join(tables, orderAt(0), ratesAt(0), query("temporal")))
                .hasMessageContaining("Temporal Table Join requires primary key in versioned table");
    }

    @Test
    void deduplicatingViewDropsARateThatComesOutOfOrder() throws Exception {
        tables.createTemporaryView("orders", SqlJoinsLesson.appendOnly(tables, orderAt(2_500)));
        tables.createTemporaryView("published_rates", SqlJoinsLesson.appendOnly(tables, ratesAt(1_000, 3_000, 2_000)));
        tables.createTemporaryView(
                "rates", tables.sqlQuery(Query.named("latest-rates").sql()));

        assertThat(rateTimes(
                        tables.toDataStream(tables.sqlQuery(query("temporal").sql()))))
                .containsExactly("1970-01-01T00:00:01Z");
    }

    @Test
    void intervalJoinMissesAPairBefore1970() throws Exception {
        assertThat(rateTimes(SqlJoinsLesson.join(tables, orderAt(-1_000), ratesAt(-1_000), query("interval"))))
                .containsExactly("null");
    }

    @Test
    @SuppressWarnings("try")
    void nullRowIsNeverDeletedOnceTheOrdersStateHasExpired() throws Exception {
        DataStream<ExchangeRate> afterTheTtl = ratesAt(0).map(rate -> {
            await().atMost(Duration.ofMinutes(2)).until(() -> System.currentTimeMillis() - 1 > NULL_ROW_SEEN.get());
            return rate;
        });
        List<String> changes = new ArrayList<>();
        try (CloseableIterator<Row> rows = SqlJoinsLesson.join(
                        tables,
                        orderAt(0),
                        afterTheTtl,
                        Query.named("regular-with-ttl").retracting())
                .executeAndCollect()) {
            rows.forEachRemaining(row -> {
                NULL_ROW_SEEN.set(System.currentTimeMillis());
                changes.add(row.toString());
            });
        }

        assertThat(changes).containsExactly("+I[A, null]");
    }

    private static List<String> rateTimes(DataStream<Row> rows) throws Exception {
        return rows.executeAndCollect(10).stream()
                .map(row -> String.valueOf(row.getField("rateTime")))
                .toList();
    }
}
