package flinkjoins.kafka.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.util.OutputTag;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** A record that the job could not use, and why. */
@SuppressWarnings("ArrayRecordComponent")
public record DeadLetter(String reason, byte @Nullable [] value) {
    public static final OutputTag<DeadLetter> UNREADABLE = new OutputTag<>("unreadable", Types.POJO(DeadLetter.class));

    /** The header that holds the reason. */
    public static final String REASON = "reason";

    /** Cuts the value and the reason, so that the record stays below a broker's usual limit of 1 MB. */
    public static ProducerRecord<byte[], byte[]> record(String topic, DeadLetter letter) {
        byte[] value = letter.value();
        ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(topic, value == null ? null : cut(value, 512_000));
        record.headers().add(REASON, cut(letter.reason().getBytes(UTF_8), 2_000));
        return record;
    }

    private static byte[] cut(byte[] bytes, int length) {
        return Arrays.copyOf(bytes, Math.min(bytes.length, length));
    }
}
