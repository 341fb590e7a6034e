package flinkjoins.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.runner.input.SqlScript;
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
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;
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

    /** Flink's own way from streams to tables. */
    private Table join(DataStream<Order> orders, DataStream<ExchangeRate> rates, String sql) {
        tables.createTemporaryView("orders", table(orders));
        tables.createTemporaryView("rates", table(rates));
        return tables.sqlQuery(sql);
    }

    private Table table(DataStream<?> rows) {
        return tables.fromDataStream(
                rows,
                Schema.newBuilder()
                        .columnByMetadata("rowtime", "TIMESTAMP_LTZ(3)")
                        .watermark("rowtime", "SOURCE_WATERMARK()")
                        .build());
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
    @CsvSource(
            delimiter = ';',
            value = {"r.rowtime BETWEEN; r.`time` BETWEEN", "BETWEEN (.*) AND .*; >= $1", "AND r.rowtime; OR r.rowtime"
            })
    void smallChangesToTheConditionLoseTheIntervalJoin(String part, String replacement) {
        String sql = SqlScript.named("interval").replaceFirst(part, replacement);

        assertThat(join(orderAt(0), ratesAt(0), sql).explain())
                .containsPattern("\\bJoin\\(")
                .doesNotContain("IntervalJoin");
    }

    @Test
    void appendOnlySinkRefusesARegularLeftJoin() {
        assertThatThrownBy(() -> tables.toDataStream(join(orderAt(0), ratesAt(0), SqlScript.named("regular"))))
                .hasMessageContaining("doesn't support consuming update and delete changes");
    }

    @Test
    void temporalJoinRefusesRatesWithoutAPrimaryKey() {
        assertThatThrownBy(() -> tables.toDataStream(
                        join(orderAt(0), ratesAt(0), SqlScript.named("temporal").replace("versioned_", ""))))
                .hasMessageContaining("Temporal Table Join requires primary key in versioned table");
    }

    @Test
    void deduplicatingViewDropsARateThatComesOutOfOrder() throws Exception {
        tables.createTemporaryView(
                "versioned_rates", join(orderAt(2_500), ratesAt(1_000, 3_000, 2_000), SqlScript.named("latest-rates")));

        assertThat(rateTimes(tables.sqlQuery(SqlScript.named("temporal")))).containsExactly("1970-01-01T00:00:01Z");
    }

    @Test
    void intervalJoinMissesAPairBefore1970() throws Exception {
        assertThat(rateTimes(join(orderAt(-1_000), ratesAt(-1_000), SqlScript.named("interval"))))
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
        try (CloseableIterator<Row> rows = tables.toChangelogStream(
                        join(orderAt(0), afterTheTtl, SqlScript.named("regular-with-ttl")))
                .executeAndCollect()) {
            rows.forEachRemaining(row -> {
                NULL_ROW_SEEN.set(System.currentTimeMillis());
                changes.add(row.toString());
            });
        }

        assertThat(changes).containsExactly("+I[A, null]");
    }

    private List<String> rateTimes(Table rows) throws Exception {
        return tables.toDataStream(rows).executeAndCollect(10).stream()
                .map(row -> String.valueOf(row.getField("rateTime")))
                .toList();
    }
}
