package flinkjoins.connect;

import flinkjoins.rows.Cells;
import flinkjoins.rows.Columns;
import flinkjoins.rows.JsonLine;
import flinkjoins.rows.Records;
import flinkjoins.runner.input.Generator;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.output.ResultFormat;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Random;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** Tells the course's runner how to read orders and payments, and how to print the results. */
final class PaymentData {
    static final LessonInput<Order> ORDERS = LessonInput.of(
                    "order",
                    "orders",
                    TypeInformation.of(Order.class),
                    Columns.of(Order.class, "id,time").reading("id", Cells::key))
            .key(Order::id)
            .time(Order::time)
            .label(order -> "order " + order.id())
            .recorded("data/payments/shop-orders.csv")
            .generated(Generator.every(10_000, 0, PaymentData::makeOrder))
            .live("generate", Duration.ofSeconds(1));

    static final LessonInput<Payment> PAYMENTS = LessonInput.of(
                    "payment",
                    "payments",
                    TypeInformation.of(Payment.class),
                    Columns.of(Payment.class, "id,orderId,time").reading("orderId", Cells::key))
            .key(Payment::orderId)
            .time(Payment::time)
            .label(payment -> "payment " + payment.id() + " for " + payment.orderId())
            .recorded("data/payments/shop-payments.csv")
            .generated(Generator.every(10_000, 5_000, PaymentData::makePayment))
            .live("generate", Duration.ofSeconds(1));

    static final ResultFormat<Object> AS_JSON = new SettlementFormat();

    private static final class SettlementFormat implements ResultFormat<Object> {
        private static final long serialVersionUID = 1L;

        @Override
        public String line(Object result, ZoneId zone) {
            if (!(result instanceof Settlement settlement)) {
                return ALL_FIELDS.line(result, zone);
            }
            Order order = settlement.order();
            Payment payment = settlement.payment();
            return new JsonLine()
                    .with("orderId", order != null ? order.id() : payment != null ? payment.orderId() : null)
                    .with("ordered", order == null ? null : order.time())
                    .with("paymentId", payment == null ? null : payment.id())
                    .with("paid", payment == null ? null : payment.time())
                    // Any field that you add to one of the three records.
                    .withFieldsOf(order, "id", "time")
                    .withFieldsOf(payment, "id", "orderId", "time")
                    .withFieldsOf(settlement, "order", "payment")
                    .end();
        }

        /** A pair has the timestamp of whichever row arrived second, which differs from run to run. */
        @Override
        public long sortTime(Object result, long timestamp) {
            return result instanceof Settlement settlement && settlement.payment() != null
                    ? Math.max(timestamp, settlement.payment().time().toEpochMilli())
                    : timestamp;
        }
    }

    private static Order makeOrder(Random random, Instant time) {
        return Records.of(Order.class, Map.of("id", orderAt(time), "time", time));
    }

    /** Most payments are for the order just placed. One in ten pays the order before that one instead. */
    private static Payment makePayment(Random random, Instant time) {
        String orderId = orderAt(time.minusSeconds(random.nextInt(10) == 0 ? 15 : 5));
        return Records.of(Payment.class, Map.of("id", "p" + time.getEpochSecond(), "orderId", orderId, "time", time));
    }

    private static String orderAt(Instant time) {
        return "o" + time.getEpochSecond();
    }

    private PaymentData() {}
}
