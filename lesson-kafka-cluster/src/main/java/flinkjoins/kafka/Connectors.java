package flinkjoins.kafka;

import flinkjoins.common.model.Event;
import flinkjoins.kafka.quiet.QuietPartitions;
import flinkjoins.kafka.topic.FromTheStart;
import flinkjoins.kafka.topic.InputTopic;
import flinkjoins.kafka.topic.Received;
import flinkjoins.kafka.topic.Records;
import flinkjoins.kafka.topic.Setup;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.KafkaSourceBuilder;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSource;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The job's two ends. */
final class Connectors {

    /** A topic's rows, with watermarks. Records that are not rows go to a side output. */
    static <T extends Event> SingleOutputStreamOperator<T> read(
            StreamExecutionEnvironment env, Setup setup, InputTopic<T> topic, String name) {
        KafkaSourceBuilder<Received<T>> kafka = KafkaSource.<Received<T>>builder()
                .setProperties(setup.client().properties())
                .setProperty("isolation.level", "read_committed")
                .setTopics(topic.name())
                .setStartingOffsets(new FromTheStart())
                .setDeserializer(topic);

        // The source runs one copy of the strategy for each partition, and passes on the lowest watermark.
        WatermarkStrategy<Received<T>> watermarks = WatermarkStrategy.<Received<T>>forBoundedOutOfOrderness(
                        topic.maxDelay())
                .withTimestampAssigner((received, kafkaTime) -> received.time());

        DataStreamSource<Received<T>> records = setup.stopAtEnd()
                ? env.fromSource(kafka.setBounded(OffsetsInitializer.latest()).build(), watermarks, name)
                : env.fromSource(
                        new QuietPartitions<>(kafka.build(), topic, setup.client(), setup.idleAfter()),
                        watermarks.withWatermarkAlignment("prices", Duration.ofMinutes(1), Duration.ofMillis(500)),
                        name);

        // A subtask without a partition would never have a watermark.
        int readers = Math.min(env.getParallelism(), topic.partitions());
        return records.setParallelism(readers)
                .uid("read-" + name)
                .process(new Received.Unpack<>(), Types.POJO(topic.kind().type()))
                .setParallelism(readers)
                .name("Unpack")
                .uid("unpack-" + name);
    }

    /** Writes in transactions, each of which is committed when its checkpoint is complete. */
    static <T> void write(DataStream<T> rows, Setup setup, String topic, Records.Format<T> format, String name) {
        KafkaSink<T> sink = KafkaSink.<T>builder()
                .setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)
                .setTransactionalIdPrefix("flink-joins-" + topic)
                // The sink would ask for an hour, and a broker allows 15 minutes unless it is told otherwise.
                .setProperty("transaction.timeout.ms", "900000")
                .setKafkaProducerConfig(setup.client().properties())
                .setRecordSerializer((row, context, time) -> format.record(topic, row))
                .build();
        rows.sinkTo(sink).name(name).uid("write-" + name);
    }

    private Connectors() {}
}
