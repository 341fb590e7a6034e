package flinkjoins.kafka.connect;

import java.io.Serializable;
import java.time.Duration;
import java.util.Properties;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.sink.TransactionNamingStrategy;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.KafkaSourceBuilder;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * Makes a job's Kafka sources and sinks.
 *
 * @param properties the settings of Kafka's clients, with at least {@code bootstrap.servers}
 * @param idleAfter how long a partition that has nothing to read may hold its topic's watermark back
 * @param stopAtEnd whether a source ends with the records that its topic holds when the job starts
 * @param acceptLoss whether the job goes on, instead of failing, when Kafka has dropped input records or results
 */
public record Connectors(Properties properties, Duration idleAfter, boolean stopAtEnd, boolean acceptLoss)
        implements Serializable {

    /** For topics without an end, with a job that fails on any loss. */
    public Connectors(Properties properties) {
        this(properties, Duration.ofSeconds(10), false, false);
    }

    /**
     * Reads a topic's committed records from its start, with one watermark for each partition. Records that {@code
     * format} cannot read go to the side output {@link DeadLetter#UNREADABLE}.
     *
     * @param name the operators' uids are made from it
     * @param watermarks the timestamp assigner and the watermark generator; its idleness and alignment are not used
     */
    public <T> SingleOutputStreamOperator<T> read(
            StreamExecutionEnvironment env,
            String name,
            String topic,
            DeserializationSchema<T> format,
            WatermarkStrategy<T> watermarks) {
        KafkaSourceBuilder<T> stock = KafkaSource.<T>builder()
                // A new partition holds the watermark back until it is found. The default is five minutes.
                .setProperty("partition.discovery.interval.ms", "30000")
                .setProperties(properties)
                .setTopics(topic)
                .setValueOnlyDeserializer(format);
        // TopicSource emits the watermarks itself, so fromSource is left with only their alignment.
        WatermarkStrategy<Received<T>> alignment = WatermarkStrategy.noWatermarks();
        if (stopAtEnd) {
            stock.setBounded(OffsetsInitializer.latest());
        } else {
            alignment = alignment.withWatermarkAlignment("topics", Duration.ofMinutes(1), Duration.ofMillis(200));
        }
        TopicSource<T> source = new TopicSource<>(stock.build(), this, topic, format, watermarks);
        return env.fromSource(source, alignment, name, Received.type(format.getProducedType()))
                .uid("read-" + name)
                .process(new Received.Unpack<>(), format.getProducedType())
                .name("Unpack")
                .uid("unpack-" + name);
    }

    /**
     * A sink that writes in transactions, and commits each transaction when its checkpoint is complete.
     *
     * @param name starts the transactional ids, so no other sink of any job on this Kafka may have the same name
     */
    public <T> Sink<T> sink(String name, String topic, RecordFormat<T> format) {
        KafkaSink<T> stock = KafkaSink.<T>builder()
                .setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)
                // A sink aborts every open transaction that starts with its prefix. The colon ends the name.
                .setTransactionalIdPrefix(name + ":")
                // The default takes a new id for every checkpoint, and the broker remembers each id for a week.
                .setTransactionNamingStrategy(TransactionNamingStrategy.POOLING)
                // The sink would ask for an hour, and a broker allows 15 minutes unless it is told otherwise.
                .setProperty("transaction.timeout.ms", "900000")
                .setKafkaProducerConfig(properties)
                .setRecordSerializer(new TopicSink.Serializer<>(topic, format))
                .build();
        return new TopicSink<>(stock, this, topic);
    }

    /** Leaves out the properties, which may hold passwords. */
    @Override
    public String toString() {
        return "Kafka at " + properties.getProperty("bootstrap.servers");
    }
}
