package flinkjoins.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import flinkjoins.common.data.OrderData;
import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.kafka.connect.DeadLetter;
import flinkjoins.rows.JsonLine;
import java.util.Objects;
import org.apache.kafka.clients.producer.ProducerRecord;

/** What the job writes to Kafka. */
final class Records {

    /** The key is the order's number, and the header {@code time} is the order's time in epoch milliseconds. */
    static ProducerRecord<byte[], byte[]> result(String topic, PricedOrder priced) {
        Order order = Objects.requireNonNull(priced.order());
        ProducerRecord<byte[], byte[]> record =
                new ProducerRecord<>(topic, bytes(order.orderNo()), bytes(OrderData.line(priced)));
        record.headers().add("time", bytes(Long.toString(order.time().toEpochMilli())));
        return record;
    }

    static DeadLetter lateOrder(Order order) {
        return new DeadLetter("late order: the watermark had passed " + order.time(), bytes(JsonLine.of(order)));
    }

    static DeadLetter lateRate(ExchangeRate rate) {
        return new DeadLetter(
                "late rate: the watermark had passed " + rate.time() + ", so later orders in " + rate.from()
                        + " that had already come out were priced without it",
                bytes(JsonLine.of(rate)));
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    private Records() {}
}
