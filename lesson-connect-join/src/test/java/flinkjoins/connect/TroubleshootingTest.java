package flinkjoins.connect;

import static flinkjoins.connect.WholeJobTest.at;
import static flinkjoins.connect.WholeJobTest.orders;
import static flinkjoins.connect.WholeJobTest.payments;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Makes the mistakes of docs/troubleshooting.md and docs/testing.md, and checks what Flink then says. */
class TroubleshootingTest {
    private static final Order ORDER = new Order("A", at("09:00:00"));
    private static final Payment PAYMENT = new Payment("p1", "A", at("09:05:00"));

    private final StreamExecutionEnvironment env = WholeJobTest.miniCluster();

    public record Key(String shop, String id) {}

    record HiddenKey(String id) {}

    /** Its hash code is that of a new object each time, as an array's is. */
    public record UnstableKey(byte[] id) {}

    private static void assertFailsAsThePageSays(ThrowingCallable job, String message) {
        assertThatThrownBy(job).hasStackTraceContaining(message);
        assertThat(Path.of("../docs/troubleshooting.md")).content().contains(message);
    }

    private <K> DataStream<Settlement> windowJoin(KeySelector<Order, K> left, KeySelector<Payment, K> right) {
        return orders(env, ORDER)
                .join(payments(env, PAYMENT))
                .where(left)
                .equalTo(right)
                .window(TumblingEventTimeWindows.of(Duration.ofHours(1)))
                .apply(Settlement::of);
    }

    @Test
    void aNullKeyFailsTheJob() {
        DataStream<Settlement> joined =
                ConnectLesson.settle(orders(env, ORDER), payments(env, new Payment("p1", null, at("09:05:00"))));

        assertFailsAsThePageSays(() -> joined.executeAndCollect(1), "Assigned key must not be null!");
    }

    @Test
    void nullsInsideACompositeKeyMatchEachOther() throws Exception {
        DataStream<Settlement> joined = windowJoin(order -> new Key("shop", null), payment -> new Key("shop", null));

        assertThat(joined.executeAndCollect(2)).containsExactly(Settlement.of(ORDER, PAYMENT));
    }

    @Test
    void aKeyWhoseHashCodeChangesReachesTheWrongSubtask() {
        Order[] many = Collections.nCopies(100, ORDER).toArray(Order[]::new);
        DataStream<Order> first = orders(env, many)
                .keyBy(order -> new UnstableKey(new byte[] {1}))
                .window(TumblingEventTimeWindows.of(Duration.ofHours(1)))
                .reduce((one, other) -> one);

        assertFailsAsThePageSays(() -> first.executeAndCollect(100), "is not in KeyGroupRange");
    }

    @Test
    void aRecordThatIsNotPublicFallsToKryo() {
        assertFailsAsThePageSays(
                () -> windowJoin(order -> new HiddenKey(order.id()), payment -> new HiddenKey(payment.orderId()))
                        .executeAndCollect(1),
                "is treated as a generic type");
    }

    @Test
    void aListFromALambdaIsNoKey() {
        assertFailsAsThePageSays(
                () -> windowJoin(order -> List.of(order.id()), payment -> List.of(payment.orderId()))
                        .executeAndCollect(1),
                "The generic type parameters of 'List' are missing");
    }

    @Test
    void anIntervalJoinNeedsTimestamps() {
        DataStream<Settlement> joined = BuiltInJoinTest.intervalJoin(env.fromData(ORDER), env.fromData(PAYMENT));

        assertFailsAsThePageSays(
                () -> joined.executeAndCollect(1),
                "Long.MIN_VALUE timestamp: Elements used in interval stream joins need to have timestamps");
    }

    @Test
    void aWindowJoinHasOperatorsThatCannotBeGivenAUid() {
        env.configure(new Configuration().set(PipelineOptions.AUTO_GENERATE_UIDS, false));
        DataStream<Settlement> joined = env.fromData(ORDER)
                .uid("orders")
                .join(env.fromData(PAYMENT).uid("payments"))
                .where(Order::id)
                .equalTo(Payment::orderId)
                .window(TumblingEventTimeWindows.of(Duration.ofHours(1)))
                .apply(Settlement::of);
        ((SingleOutputStreamOperator<Settlement>) joined).uid("join");

        assertFailsAsThePageSays(
                env::getStreamGraph,
                "Auto generated UIDs have been disabled but no UID or hash has been assigned to operator Map");
    }

    @Test
    void theNaiveLateRowTestFailsWhenNoPeriodicWatermarkFallsBetweenItsRows() {
        NaiveLateRow naive = new NaiveLateRow();
        naive.env.getConfig().setAutoWatermarkInterval(Duration.ofDays(1).toMillis());

        assertThatThrownBy(naive::anOrderThreeHoursOutOfOrderIsLate)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("[]");
    }
}
