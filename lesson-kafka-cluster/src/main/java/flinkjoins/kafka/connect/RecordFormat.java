package flinkjoins.kafka.connect;

import java.io.Serializable;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Makes the Kafka record for a row. Leave its timestamp out, and the producer sets the time of writing. Kafka deletes
 * records by their timestamps, so a result with an old row's event time could be gone within minutes.
 */
public interface RecordFormat<T> extends Serializable {
    ProducerRecord<byte[], byte[]> record(String topic, T row);
}
