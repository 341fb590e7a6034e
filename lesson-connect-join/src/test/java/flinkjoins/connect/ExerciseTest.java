package flinkjoins.connect;

import static flinkjoins.connect.WholeJobTest.at;
import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.Run;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;
import org.apache.flink.streaming.api.operators.co.KeyedCoProcessOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.util.KeyedTwoInputStreamOperatorTestHarness;
import org.junit.jupiter.api.Test;

class ExerciseTest {

    /** In order of arrival. All orders are placed at nine, and each id says what happens to its order. */
    private static final List<Record> ROWS = List.of(
            order("paid"),
            payment("paid", "09:05:00"),
            order("never-paid"),
            payment("payment-arrives-first", "09:05:00"),
            order("payment-arrives-first"),
            order("paid-after-exactly-15-minutes"),
            payment("paid-after-exactly-15-minutes", "09:15:00"),
            order("paid-too-slowly"),
            payment("paid-too-slowly", "09:15:00.001"),
            payment("paid-too-slowly-and-the-payment-arrives-first", "09:20:00"),
            order("paid-too-slowly-and-the-payment-arrives-first"),
            payment("paid-three-times-and-once-in-time", "09:30:00"),
            payment("paid-three-times-and-once-in-time", "09:05:00"),
            payment("paid-three-times-and-once-in-time", "09:40:00"),
            order("paid-three-times-and-once-in-time"),
            payment("no-such-order", "09:05:00"));

    @Test
    void reportsEachOrderAfter15MinutesAndFreesItsState() {
        check(new Exercise());
    }

    static void check(KeyedCoProcessFunction<String, Order, Payment, Settlement> answer) {
        try (var harness = new KeyedTwoInputStreamOperatorTestHarness<>(
                new KeyedCoProcessOperator<>(answer), Order::id, Payment::orderId, Types.STRING)) {
            harness.open();
            for (Record row : ROWS) {
                if (row instanceof Order order) {
                    harness.processElement1(order, order.time().toEpochMilli());
                } else if (row instanceof Payment payment) {
                    harness.processElement2(payment, payment.time().toEpochMilli());
                }
            }
            harness.processBothWatermarks(new Watermark(at("09:15:00").toEpochMilli()));
            List<Settlement> reports = harness.extractOutputValues();
            new Run(0, reports.stream().map(ExerciseTest::inWords).collect(Collectors.joining("\n")), "")
                    .assertRows("""
                    paid: 2025-03-01T09:05:00Z
                    never-paid: unpaid
                    payment-arrives-first: 2025-03-01T09:05:00Z
                    paid-after-exactly-15-minutes: 2025-03-01T09:15:00Z
                    paid-too-slowly: unpaid
                    paid-too-slowly-and-the-payment-arrives-first: unpaid
                    paid-three-times-and-once-in-time: 2025-03-01T09:05:00Z
                    """);

            harness.processBothWatermarks(new Watermark(at("12:00:00").toEpochMilli()));
            assertThat(harness.extractOutputValues()).as("the reports by noon").isEqualTo(reports);
            assertThat(harness.numKeyedStateEntries())
                    .as("values still in state at noon")
                    .isZero();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private static String inWords(Settlement report) {
        return (report.order() == null ? "no order" : report.order().id()) + ": "
                + (report.payment() == null ? "unpaid" : report.payment().time());
    }

    private static Order order(String id) {
        return new Order(id, at("09:00:00"));
    }

    private static Payment payment(String orderId, String time) {
        return new Payment("p", orderId, at(time));
    }
}
