package flinkjoins.kafka.topic;

import static java.nio.charset.StandardCharsets.UTF_8;

import flinkjoins.common.data.OrderData;
import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Goods;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.rows.JsonLine;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Rows, results and dead letters as Kafka records. The job's records are stamped when they are written: Kafka deletes by
 * that stamp, so a result that carried an old order's time could be gone within minutes.
 */
public final class Records {
    /** The header with a result's event time, in epoch milliseconds. */
    public static final String TIME = "time";
    /** The header with a dead letter's reason. */
    public static final String REASON = "reason";

    /** The longest value that is read. What the job makes of it then stays below a broker's usual limit of 1 MB. */
    static final int MOST_BYTES = 256_000;

    /** Makes the record for a row. */
    public interface Format<T> extends Serializable {
        ProducerRecord<byte[], byte[]> record(String topic, T row);
    }

    private Records() {}

    public static ProducerRecord<byte[], byte[]> result(String topic, PricedOrder priced) {
        Order order = Objects.requireNonNull(priced.order());
        ProducerRecord<byte[], byte[]> record =
                new ProducerRecord<>(topic, bytes(order.orderNo()), bytes(OrderData.line(priced)));
        record.headers().add(TIME, bytes(Long.toString(order.time().toEpochMilli())));
        return record;
    }

    public static ProducerRecord<byte[], byte[]> deadLetter(String topic, DeadLetter letter) {
        byte[] value = letter.value();
        ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(
                topic, value == null ? null : Arrays.copyOf(value, Math.min(value.length, 2 * MOST_BYTES)));
        record.headers().add(REASON, bytes(letter.reason()));
        return record;
    }

    /** Orders are spread over the partitions by their numbers. */
    public static ProducerRecord<byte[], byte[]> order(String topic, Order order) {
        return new ProducerRecord<>(
                topic, null, notBefore(order.time().toEpochMilli()), bytes(order.orderNo()), json(order));
    }

    /** A currency's rates share a partition, so that of two with one time, the same one is always the last. */
    public static ProducerRecord<byte[], byte[]> rate(String topic, ExchangeRate rate) {
        return new ProducerRecord<>(topic, null, notBefore(rate.time().toEpochMilli()), bytes(rate.from()), json(rate));
    }

    /** A file may be about the future, and {@link InputTopic} would not believe a row that is newer than its record. */
    private static long notBefore(long time) {
        return Math.max(time, System.currentTimeMillis());
    }

    static byte[] json(Order order) {
        return bytes(new JsonLine()
                .with("orderNo", order.orderNo())
                .with("currency", order.currency())
                .with("total", order.total())
                .with("time", order.time().toString())
                .with("goods", order.goods().stream().map(Records::fields).toList())
                .end());
    }

    static byte[] json(ExchangeRate rate) {
        return bytes(new JsonLine()
                .with("from", rate.from())
                .with("to", rate.to())
                .with("rate", rate.rate())
                .with("time", rate.time().toString())
                .end());
    }

    private static Map<String, Object> fields(Goods goods) {
        return new TreeMap<>(
                Map.of("type", goods.type(), "unitPrice", goods.unitPrice(), "quantity", goods.quantity()));
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }
}
