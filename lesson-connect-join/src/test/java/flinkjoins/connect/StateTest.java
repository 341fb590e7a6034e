package flinkjoins.connect;

import static flinkjoins.connect.WholeJobTest.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.api.common.state.StateTtlConfig;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;

/** What the walkthrough says about state. */
class StateTest {
    private final StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
    private final DataStream<Order> orders = env.fromData(List.of(), Types.POJO(Order.class));
    private final DataStream<Payment> payments = env.fromData(List.of(), Types.POJO(Payment.class));

    @Test
    void theWalkthroughHasTheMeasuredSizes() throws Exception {
        assertThat(kilobytes(BuiltInJoinTest::intervalJoin)).isCloseTo(stated("intervalJoin"), withinPercentage(10));
        assertThat(kilobytes(ConnectLesson::settle)).isCloseTo(stated("MatchPayments"), withinPercentage(10));
        assertThat(kilobytes(ConnectLesson::settleWithLibrary)).isCloseTo(stated("MatchJoin"), withinPercentage(10));
    }

    private static double stated(String join) throws IOException {
        Matcher row = Pattern.compile("`" + join + "` \\|.* (\\d+) kB").matcher(Files.readString(Path.of("README.md")));
        assertThat(row.find()).as("the walkthrough's row for %s", join).isTrue();
        return Double.parseDouble(row.group(1));
    }

    /** An order a second for two hours, of which 19 in 20 are paid two minutes later. */
    private double kilobytes(BiFunction<DataStream<Order>, DataStream<Payment>, DataStream<Settlement>> join)
            throws Exception {
        try (var harness = Harnesses.around(join.apply(orders, payments))) {
            harness.open();
            for (int second = 0; second < 7_200; second++) {
                Instant now = at("09:00:00").plusSeconds(second);
                harness.processElement1(new Order("order-" + second, now), now.toEpochMilli());
                int paid = second - 120;
                if (paid >= 0 && paid % 20 != 0) {
                    harness.processElement2(new Payment("payment-" + paid, "order-" + paid, now), now.toEpochMilli());
                }
                harness.processBothWatermarks(new Watermark(now.toEpochMilli()));
            }
            return harness.snapshot(1, 0).getStateSize() / 1e3;
        }
    }

    @Test
    void stateTtlForgetsAnOrderByTheWallClockAndTellsNobody() throws Exception {
        Order a = new Order("A", at("09:00:00"));
        Order b = new Order("B", at("09:00:00"));
        Payment hoursTooSlow = new Payment("p1", "A", at("15:00:00"));
        Payment prompt = new Payment("p2", "B", at("09:05:00"));

        try (var harness = Harnesses.around(
                orders.connect(payments).keyBy(Order::id, Payment::orderId).process(new WithTtl()))) {
            harness.open();
            harness.processElement1(a, a.time().toEpochMilli());
            harness.processElement1(b, b.time().toEpochMilli());
            harness.processElement2(hoursTooSlow, hoursTooSlow.time().toEpochMilli());
            harness.setStateTtlProcessingTime(Duration.ofHours(2).toMillis());
            harness.processElement2(prompt, prompt.time().toEpochMilli());
            harness.processBothWatermarks(Watermark.MAX_WATERMARK);

            assertThat(harness.extractOutputValues())
                    .containsExactly(Settlement.of(a, hoursTooSlow), Settlement.of(null, prompt));
        }
    }

    /** Keeps each order for an hour with state TTL, in place of a timer. */
    private static final class WithTtl extends KeyedCoProcessFunction<String, Order, Payment, Settlement> {
        private static final long serialVersionUID = 1L;

        private ValueState<Order> waiting() {
            ValueStateDescriptor<Order> state = new ValueStateDescriptor<>("order", Order.class);
            state.enableTimeToLive(
                    StateTtlConfig.newBuilder(Duration.ofHours(1)).build());
            return getRuntimeContext().getState(state);
        }

        @Override
        public void processElement1(Order order, Context ctx, Collector<Settlement> out) throws Exception {
            waiting().update(order);
        }

        @Override
        public void processElement2(Payment payment, Context ctx, Collector<Settlement> out) throws Exception {
            out.collect(Settlement.of(waiting().value(), payment));
        }
    }
}
