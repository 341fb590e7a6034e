package flinkjoins.connect;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.api.operators.co.KeyedCoProcessOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.KeyedTwoInputStreamOperatorTestHarness;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests to copy: the function under Flink's operator harness, where the test sends every row and every watermark. */
class MatchPaymentsTest {
    private KeyedTwoInputStreamOperatorTestHarness<String, Order, Payment, Settlement> harness;

    @BeforeEach
    void start() throws Exception {
        harness = newHarness();
        harness.open();
    }

    @AfterEach
    void stop() throws Exception {
        harness.close();
    }

    private static KeyedTwoInputStreamOperatorTestHarness<String, Order, Payment, Settlement> newHarness()
            throws Exception {
        MatchPayments function = new MatchPayments(Duration.ofHours(1));
        return new KeyedTwoInputStreamOperatorTestHarness<>(
                new KeyedCoProcessOperator<>(function), Order::id, Payment::orderId, Types.STRING);
    }

    private Order order(String id, String time) throws Exception {
        Order order = new Order(id, at(time));
        harness.processElement1(order, order.time().toEpochMilli());
        return order;
    }

    private Payment payment(String id, String orderId, String time) throws Exception {
        Payment payment = new Payment(id, orderId, at(time));
        harness.processElement2(payment, payment.time().toEpochMilli());
        return payment;
    }

    private void watermark(String time) throws Exception {
        harness.processBothWatermarks(new Watermark(at(time).toEpochMilli()));
    }

    private static Instant at(String time) {
        return Instant.parse("2025-03-01T" + time + "Z");
    }

    private void assertNothingIsHeld() {
        assertThat(harness.numKeyedStateEntries()).as("values in state").isZero();
        assertThat(harness.numEventTimeTimers()).as("timers").isZero();
    }

    @Test
    void aMatchFreesItsStateWhicheverRowArrivesFirst() throws Exception {
        Order a = order("A", "09:00:00");
        Payment forA = payment("p1", "A", "09:05:00");
        Payment forB = payment("p2", "B", "09:07:00");
        Order b = order("B", "09:06:00");

        assertThat(harness.extractOutputValues()).containsExactly(Settlement.of(a, forA), Settlement.of(b, forB));
        assertNothingIsHeld();
    }

    @Test
    void anUnpaidOrderComesOutWhenTheWatermarkReachesItsDeadline() throws Exception {
        Order order = order("A", "09:00:00");

        watermark("09:59:59.999");
        assertThat(harness.extractOutputValues()).isEmpty();

        watermark("10:00:00");
        assertThat(harness.extractOutputValues()).containsExactly(Settlement.of(order, null));
        assertNothingIsHeld();
    }

    @Test
    void aPaymentBehindTheWatermarkIsLateAndPaysNothing() throws Exception {
        order("A", "09:00:00");
        watermark("09:30:00");
        Payment late = payment("p1", "A", "09:05:00");

        assertThat(harness.extractOutputValues()).isEmpty();
        assertThat(harness.getSideOutput(MatchPayments.LATE_PAYMENTS))
                .extracting(StreamRecord::getValue)
                .containsExactly(late);
    }

    @Test
    void waitingOrdersAndTheirTimersSurviveARestore() throws Exception {
        Order paid = order("A", "09:00:00");
        Order unpaid = order("B", "09:00:00");
        OperatorSubtaskState snapshot = harness.snapshot(1, 0);
        harness.close();

        harness = newHarness();
        harness.initializeState(snapshot);
        harness.open();
        Payment payment = payment("p1", "A", "09:05:00");
        watermark("10:00:00");

        assertThat(harness.extractOutputValues())
                .containsExactly(Settlement.of(paid, payment), Settlement.of(unpaid, null));
        assertNothingIsHeld();
    }

    @Test
    void aSecondPaymentComesOutAloneEvenIfBothArriveBeforeTheOrder() throws Exception {
        Payment first = payment("p1", "A", "09:05:00");
        Payment second = payment("p2", "A", "09:06:00");
        Order order = order("A", "09:00:00");
        watermark("09:06:00");

        assertThat(harness.extractOutputValues())
                .containsExactly(Settlement.of(order, first), Settlement.of(null, second));
        assertNothingIsHeld();
    }

    @Test
    void aMatchLeavesTheTimerThatAnotherRowShares() throws Exception {
        Order order = order("A", "09:00:00");
        Order repeat = order("A", "09:00:00");
        Payment payment = payment("p1", "A", "09:05:00");
        watermark("10:00:00");

        assertThat(harness.extractOutputValues())
                .containsExactly(Settlement.of(order, payment), Settlement.of(repeat, null));
        assertNothingIsHeld();
    }

    @Test
    void anOrderExactlyAtTheWatermarkIsLate() throws Exception {
        watermark("09:00:00");
        Order late = order("A", "09:00:00");

        assertThat(harness.getSideOutput(MatchPayments.LATE_ORDERS))
                .extracting(StreamRecord::getValue)
                .containsExactly(late);
        assertNothingIsHeld();
    }
}
