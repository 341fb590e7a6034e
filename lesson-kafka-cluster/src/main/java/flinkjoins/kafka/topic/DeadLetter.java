package flinkjoins.kafka.topic;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.rows.BadInputException;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.util.OutputTag;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * A record that the job could not use.
 *
 * @param reason starts with {@code late} or {@code bad}
 * @param value an unreadable record's own bytes, or a late row as JSON
 */
@SuppressWarnings("ArrayRecordComponent")
public record DeadLetter(String reason, byte @Nullable [] value) {
    public static final OutputTag<DeadLetter> UNREADABLE = new OutputTag<>("unreadable", Types.POJO(DeadLetter.class));

    public static DeadLetter lateOrder(Order order) {
        return new DeadLetter("late order: the watermark had passed " + order.time(), Records.json(order));
    }

    public static DeadLetter lateRate(ExchangeRate rate) {
        return new DeadLetter(
                "late rate: the watermark had passed " + rate.time() + ", so orders in " + rate.from()
                        + " from then until the next rate are priced without it",
                Records.json(rate));
    }

    static DeadLetter unreadable(ConsumerRecord<byte[], byte[]> record, String noun, BadInputException why) {
        String place = "bad " + noun + " in " + record.topic() + ", partition " + record.partition() + ", offset "
                + record.offset();
        return new DeadLetter(String.valueOf(why.at(place).getMessage()), record.value());
    }
}
