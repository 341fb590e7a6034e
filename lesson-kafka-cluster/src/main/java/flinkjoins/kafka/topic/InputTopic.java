package flinkjoins.kafka.topic;

import static java.nio.charset.StandardCharsets.UTF_8;

import flinkjoins.common.data.RowKind;
import flinkjoins.common.model.Event;
import flinkjoins.rows.BadInputException;
import flinkjoins.rows.JsonRow;
import flinkjoins.rows.ReadSettings;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.time.Instant;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * A topic with one JSON row in each record. Reading never throws: the job would restart, and meet the record again.
 *
 * @param maxDelay how far a row may be behind the newest of its partition
 */
public record InputTopic<T extends Event>(
        String name, int partitions, RowKind<T> kind, ReadSettings settings, Duration maxDelay)
        implements KafkaRecordDeserializationSchema<Received<T>> {

    /** One row with a mistyped year would take the watermark along, and make every row after it late. */
    private static final Duration MOST_CLOCK_SKEW = Duration.ofMinutes(5);

    @Override
    public void deserialize(ConsumerRecord<byte[], byte[]> record, Collector<Received<T>> out) {
        out.collect(read(record));
    }

    public Received<T> read(ConsumerRecord<byte[], byte[]> record) {
        try {
            T row = JsonRow.parse(text(record), kind.columns(), settings);
            Instant written = Instant.ofEpochMilli(Math.max(record.timestamp(), System.currentTimeMillis()));
            if (row.time().isAfter(written.plus(MOST_CLOCK_SKEW))) {
                throw new BadInputException("its time, " + row.time() + ", is in the future");
            }
            return new Received<>(row, null);
        } catch (BadInputException refusal) {
            return new Received<>(null, DeadLetter.unreadable(record, kind.noun(), refusal));
        }
    }

    private static String text(ConsumerRecord<byte[], byte[]> record) {
        if (record.value() == null) {
            throw new BadInputException("it has no value");
        } else if (record.value().length > Records.MOST_BYTES) {
            throw new BadInputException("it is longer than " + Records.MOST_BYTES + " bytes");
        }
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(record.value())).toString();
        } catch (CharacterCodingException e) {
            throw new BadInputException("it is not UTF-8 text");
        }
    }

    @Override
    public TypeInformation<Received<T>> getProducedType() {
        return Received.type(kind.type());
    }
}
