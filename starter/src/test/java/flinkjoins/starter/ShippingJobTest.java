package flinkjoins.starter;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.starter.ShippingJob.Order;
import flinkjoins.starter.ShippingJob.Shipment;
import flinkjoins.starter.ShippingJob.Shipped;
import java.time.Instant;
import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;

class ShippingJobTest {

    @Test
    void anOrderMeetsEveryShipmentFromItsOwnTimeUntilTwoHoursLater() throws Exception {
        List<Shipped> shipped = join(
                List.of(new Order("A", "kettle", at("09:00:00"))),
                List.of(
                        new Shipment("A", "too early", at("08:59:59.999")),
                        new Shipment("A", "at once", at("09:00:00")),
                        new Shipment("A", "just in time", at("11:00:00")),
                        new Shipment("A", "too slow", at("11:00:00.001"))));

        assertThat(shipped)
                .containsExactlyInAnyOrder(
                        new Shipped("A", "kettle", "at once"), new Shipped("A", "kettle", "just in time"));
    }

    @Test
    void aShipmentMeetsOnlyItsOwnOrder() throws Exception {
        List<Shipped> shipped = join(
                List.of(new Order("A", "kettle", at("09:00:00")), new Order("B", "lamp", at("09:00:00"))),
                List.of(new Shipment("B", "van", at("09:30:00")), new Shipment("A", "bike", at("09:40:00"))));

        assertThat(shipped)
                .containsExactlyInAnyOrder(new Shipped("A", "kettle", "bike"), new Shipped("B", "lamp", "van"));
    }

    /** Runs the join on a small Flink inside this JVM. Give each side's rows in time order, so that none is late. */
    private static List<Shipped> join(List<Order> orders, List<Shipment> shipments) throws Exception {
        // Fail if a type would fall to Kryo, the slow serializer that Flink uses for types that it does not know.
        Configuration settings = LocalRun.settings().set(PipelineOptions.GENERIC_TYPES, false);
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment(settings);
        env.setParallelism(2);
        return ShippingJob.join(
                        env.fromData(orders).assignTimestampsAndWatermarks(ShippingJob.orderWatermarks()),
                        env.fromData(shipments).assignTimestampsAndWatermarks(ShippingJob.shipmentWatermarks()))
                .executeAndCollect(100);
    }

    private static Instant at(String time) {
        return Instant.parse("2025-03-01T" + time + "Z");
    }
}
