package flinkjoins.starter;

import java.time.Duration;
import java.time.Instant;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** A whole Flink job: joins each order to the shipments that leave within two hours of it. */
public final class ShippingJob {
    public record Order(String id, String item, Instant time) {}

    public record Shipment(String orderId, String carrier, Instant time) {}

    public record Shipped(String orderId, String item, String carrier) {}

    // A row that arrives behind the watermark is late. The join would drop it; these side outputs keep it.
    static final OutputTag<Order> LATE_ORDERS = new OutputTag<>("late-orders") {};
    static final OutputTag<Shipment> LATE_SHIPMENTS = new OutputTag<>("late-shipments") {};

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment(LocalRun.settings());

        // The sources, where rows enter the job.
        DataStream<Order> orders = env.fromData(
                        new Order("A", "kettle", Instant.parse("2025-03-01T09:00:00Z")),
                        new Order("B", "lamp", Instant.parse("2025-03-01T09:10:00Z")),
                        new Order("C", "chair", Instant.parse("2025-03-01T09:20:00Z")))
                .assignTimestampsAndWatermarks(orderWatermarks());
        DataStream<Shipment> shipments = env.fromData(
                        new Shipment("A", "van", Instant.parse("2025-03-01T09:45:00Z")),
                        new Shipment("C", "truck", Instant.parse("2025-03-01T11:00:00Z")),
                        new Shipment("B", "bike", Instant.parse("2025-03-01T12:30:00Z")))
                .assignTimestampsAndWatermarks(shipmentWatermarks());

        SingleOutputStreamOperator<Shipped> shipped = join(orders, shipments);

        // The sinks, where rows leave the job.
        shipped.print();
        shipped.getSideOutput(LATE_ORDERS).printToErr("late");
        shipped.getSideOutput(LATE_SHIPMENTS).printToErr("late");

        // The lines above only describe the job. This line runs it.
        env.execute("Shipping");
    }

    /** Says where a row's event time is, and that rows may arrive up to a minute out of order. */
    static WatermarkStrategy<Order> orderWatermarks() {
        return WatermarkStrategy.<Order>forBoundedOutOfOrderness(Duration.ofMinutes(1))
                .withTimestampAssigner((order, previous) -> order.time().toEpochMilli());
    }

    static WatermarkStrategy<Shipment> shipmentWatermarks() {
        return WatermarkStrategy.<Shipment>forBoundedOutOfOrderness(Duration.ofMinutes(1))
                .withTimestampAssigner((shipment, previous) -> shipment.time().toEpochMilli());
    }

    /** The join is a method from streams to a stream, so that a test or another main can give it other sources. */
    static SingleOutputStreamOperator<Shipped> join(DataStream<Order> orders, DataStream<Shipment> shipments) {
        return orders.keyBy(Order::id)
                .intervalJoin(shipments.keyBy(Shipment::orderId))
                .between(Duration.ZERO, Duration.ofHours(2))
                .sideOutputLeftLateData(LATE_ORDERS)
                .sideOutputRightLateData(LATE_SHIPMENTS)
                .process(new ProcessJoinFunction<Order, Shipment, Shipped>() {
                    @Override
                    public void processElement(Order order, Shipment shipment, Context ctx, Collector<Shipped> out) {
                        out.collect(new Shipped(order.id(), order.item(), shipment.carrier()));
                    }
                })
                .uid("join");
    }
}
