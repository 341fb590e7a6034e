package flinkjoins.starter;

import flinkjoins.starter.ShippingJob.Order;
import flinkjoins.starter.ShippingJob.Shipment;
import flinkjoins.starter.ShippingJob.Shipped;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.formats.json.JsonDeserializationSchema;
import org.apache.flink.formats.json.JsonSerializationSchema;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The same join from Kafka to Kafka, with JSON records. Its one argument is the brokers' address. */
public final class KafkaShippingJob {

    public static void main(String[] args) throws Exception {
        String brokers = args.length > 0 ? args[0] : "localhost:9092";
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment(LocalRun.settings());

        // After a failure, the job goes on from its last checkpoint: the offsets, and the rows that the join holds.
        env.enableCheckpointing(Duration.ofSeconds(10).toMillis());

        // Each partition has its own watermark, and the lowest counts. Idleness leaves out a partition that is quiet.
        WatermarkStrategy<Order> orderWatermarks = ShippingJob.orderWatermarks().withIdleness(Duration.ofMinutes(1));
        WatermarkStrategy<Shipment> shipmentWatermarks =
                ShippingJob.shipmentWatermarks().withIdleness(Duration.ofMinutes(1));

        // A savepoint finds each operator's state by the operator's uid, so never change a uid.
        DataStream<Order> orders = env.fromSource(
                        source(brokers, "shop-orders", Order.class), orderWatermarks, "Orders")
                .uid("orders");
        DataStream<Shipment> shipments = env.fromSource(
                        source(brokers, "shop-shipments", Shipment.class), shipmentWatermarks, "Shipments")
                .uid("shipments");

        SingleOutputStreamOperator<Shipped> shipped = ShippingJob.join(orders, shipments);

        shipped.sinkTo(sink(brokers, "shop-shipped")).uid("shipped");
        shipped.getSideOutput(ShippingJob.LATE_ORDERS)
                .sinkTo(sink(brokers, "shop-late-orders"))
                .uid("late-orders");
        shipped.getSideOutput(ShippingJob.LATE_SHIPMENTS)
                .sinkTo(sink(brokers, "shop-late-shipments"))
                .uid("late-shipments");

        env.execute("Shipping on Kafka");
    }

    /** Reads a topic from its start, or from the offsets in the checkpoint or savepoint that the job restores. */
    static <T> KafkaSource<T> source(String brokers, String topic, Class<T> type) {
        return KafkaSource.<T>builder()
                .setBootstrapServers(brokers)
                .setTopics(topic)
                .setStartingOffsets(OffsetsInitializer.earliest())
                // Kafka's default would also read the records of aborted transactions.
                .setProperty("isolation.level", "read_committed")
                .setValueOnlyDeserializer(new JsonDeserializationSchema<>(type))
                .build();
    }

    /** Writes each row at least once: after a failure, the rows since the last checkpoint are written again. */
    static <T> KafkaSink<T> sink(String brokers, String topic) {
        return KafkaSink.<T>builder()
                .setBootstrapServers(brokers)
                .setDeliveryGuarantee(DeliveryGuarantee.AT_LEAST_ONCE)
                .setRecordSerializer(KafkaRecordSerializationSchema.<T>builder()
                        .setTopic(topic)
                        .setValueSerializationSchema(new JsonSerializationSchema<T>())
                        .build())
                .build();
    }
}
