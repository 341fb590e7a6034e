package flinkjoins.connect;

import static flinkjoins.connect.WholeJobTest.at;
import static flinkjoins.connect.WholeJobTest.orders;
import static flinkjoins.connect.WholeJobTest.payments;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;

/** A test not to copy: it fails. Its name does not end in "Test", so Maven runs it only when asked to. */
class NaiveLateRow {
    final StreamExecutionEnvironment env = WholeJobTest.miniCluster();

    @Test
    void anOrderThreeHoursOutOfOrderIsLate() throws Exception {
        Order recent = new Order("A", at("12:00:00"));
        Order old = new Order("B", at("09:00:00"));
        Payment payment = new Payment("p1", "A", at("12:05:00"));

        DataStream<Order> late = ConnectLesson.settle(orders(env, recent, old), payments(env, payment))
                .getSideOutput(MatchPayments.LATE_ORDERS);

        assertThat(late.executeAndCollect(100)).containsExactly(old);
    }
}
