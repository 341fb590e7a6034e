package flinkjoins.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.common.model.Order;
import flinkjoins.testkit.Run;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiterStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;

class ExerciseTest {
    private static final List<String> ARRIVALS = List.of(
            "A 09:00",
            "A 09:00",
            "B 09:00",
            "C 09:10",
            "D 09:20",
            "crash 09:30",
            "B 09:00",
            "E 09:59",
            "A 09:00",
            "F 10:01",
            "A 10:02");

    @Test
    void dropsRepeatsAcrossACrashAndForgetsNumbersAfterAnHour() {
        check(Exercise::dropRepeats);
    }

    static void check(UnaryOperator<DataStream<Order>> answer) {
        // With one order to a checkpoint, the earlier orders are not read again after the crash.
        DataGeneratorSource<Order> source = new DataGeneratorSource<>(
                ExerciseTest::arrival, ARRIVALS.size(), RateLimiterStrategy.perCheckpoint(1), Types.POJO(Order.class));
        WatermarkStrategy<Order> watermarks = WatermarkStrategy.<Order>forGenerator(context -> new AfterEachOrder())
                .withTimestampAssigner((order, none) -> order.time().toEpochMilli());
        try {
            DataStream<Order> kept =
                    answer.apply(StreamExecutionEnvironment.createLocalEnvironment(Configuration.fromMap(Map.of(
                                    "rest.bind-address",
                                    "127.0.0.1",
                                    "jobmanager.bind-host",
                                    "127.0.0.1",
                                    "parallelism.default",
                                    "1",
                                    "execution.checkpointing.interval",
                                    "10 ms",
                                    "restart-strategy.type",
                                    "fixed-delay",
                                    "restart-strategy.fixed-delay.attempts",
                                    "1",
                                    "restart-strategy.fixed-delay.delay",
                                    "0 ms")))
                            .fromSource(source, watermarks, "orders")
                            .map(new CrashOnce()));
            List<String> rows = kept.map(order ->
                            order.orderNo() + " " + order.time().toString().substring(11, 16))
                    .executeAndCollect(100);

            new Run(0, String.join("\n", rows), "")
                    .assertRows(List.of(
                            "A 09:00",
                            "B 09:00",
                            "C 09:10",
                            "D 09:20",
                            "crash 09:30",
                            "E 09:59",
                            "F 10:01",
                            "A 10:02"));
            assertThat(kept.getTransformation().getUid())
                    .as("the uid that a savepoint finds your operator by")
                    .isNotNull();
        } catch (Exception e) {
            throw new AssertionError("The job failed", e);
        }
    }

    private static Order arrival(Long index) {
        String[] words = ARRIVALS.get(index.intValue()).split(" ", 2);
        return new Order(words[0], "CNY", BigDecimal.ONE, Instant.parse("2020-05-12T" + words[1] + ":00Z"), List.of());
    }

    private static final class CrashOnce extends RichMapFunction<Order, Order> {
        private static final long serialVersionUID = 1L;

        @Override
        public Order map(Order order) {
            if (order.orderNo().equals("crash")
                    && getRuntimeContext().getTaskInfo().getAttemptNumber() == 0) {
                throw new IllegalStateException("The staged crash");
            }
            return order;
        }
    }

    private static final class AfterEachOrder implements WatermarkGenerator<Order> {
        @Override
        public void onEvent(Order order, long time, WatermarkOutput output) {
            output.emitWatermark(new Watermark(time - 1));
        }

        @Override
        public void onPeriodicEmit(WatermarkOutput output) {}
    }
}
