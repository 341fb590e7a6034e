package flinkjoins.connect;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;

/** A test to copy: the whole join on a MiniCluster, a real Flink inside the test's JVM. */
class WholeJobTest {

    @Test
    void everyRowComesOutOncePairedOrAlone() throws Exception {
        Order paid = new Order("A", at("09:00:00"));
        Order unpaid = new Order("B", at("09:01:00"));
        Payment payment = new Payment("p1", "A", at("09:05:00"));
        Payment stray = new Payment("p2", "Z", at("09:06:00"));

        StreamExecutionEnvironment env = miniCluster();
        DataStream<Settlement> results = ConnectLesson.settle(orders(env, paid, unpaid), payments(env, payment, stray));

        assertThat(results.executeAndCollect(100))
                .containsExactlyInAnyOrder(
                        Settlement.of(paid, payment), Settlement.of(unpaid, null), Settlement.of(null, stray));
    }

    static StreamExecutionEnvironment miniCluster() {
        return StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(Map.of(
                "parallelism.default", "2",
                "pipeline.generic-types", "false",
                "rest.bind-address", "127.0.0.1",
                "jobmanager.bind-host", "127.0.0.1")));
    }

    static DataStream<Order> orders(StreamExecutionEnvironment env, Order... rows) {
        return env.fromData(List.of(rows))
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Order>forMonotonousTimestamps()
                        .withTimestampAssigner((order, previous) -> order.time().toEpochMilli()));
    }

    static DataStream<Payment> payments(StreamExecutionEnvironment env, Payment... rows) {
        return env.fromData(List.of(rows))
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Payment>forMonotonousTimestamps()
                        .withTimestampAssigner(
                                (payment, previous) -> payment.time().toEpochMilli()));
    }

    static Instant at(String time) {
        return Instant.parse("2025-03-01T" + time + "Z");
    }
}
