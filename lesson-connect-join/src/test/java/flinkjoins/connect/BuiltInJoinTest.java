package flinkjoins.connect;

import static flinkjoins.connect.WholeJobTest.at;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;

/** A test to copy: a late row in a join that has no function of your own to put under the harness. */
class BuiltInJoinTest {

    @Test
    void flinksIntervalJoinSendsALatePaymentToItsSideOutput() throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        DataStream<Order> orders = env.fromData(List.of(), Types.POJO(Order.class));
        DataStream<Payment> payments = env.fromData(List.of(), Types.POJO(Payment.class));
        Payment late = new Payment("p1", "A", at("09:05:00"));

        try (var harness = Harnesses.around(intervalJoin(orders, payments))) {
            harness.open();
            harness.processBothWatermarks(new Watermark(at("09:30:00").toEpochMilli()));
            harness.processElement2(late, late.time().toEpochMilli());

            assertThat(harness.getSideOutput(MatchPayments.LATE_PAYMENTS))
                    .extracting(StreamRecord::getValue)
                    .containsExactly(late);
        }
    }

    static DataStream<Settlement> intervalJoin(DataStream<Order> orders, DataStream<Payment> payments) {
        return orders.keyBy(Order::id)
                .intervalJoin(payments.keyBy(Payment::orderId))
                .between(Duration.ZERO, Duration.ofHours(1))
                .sideOutputRightLateData(MatchPayments.LATE_PAYMENTS)
                .process(new ProcessJoinFunction<Order, Payment, Settlement>() {
                    @Override
                    public void processElement(Order order, Payment payment, Context ctx, Collector<Settlement> out) {
                        out.collect(Settlement.of(order, payment));
                    }
                });
    }
}
