package flinkjoins.sql;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.common.data.OrderData;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.common.options.AsOfOptions;
import flinkjoins.common.rule.JoinType;
import flinkjoins.common.run.Lesson;
import flinkjoins.sql.run.Query;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Run;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.junit.jupiter.api.Test;

/** The end of a file would release every order, so these runs are scripted, and their inputs stay open. */
class TemporalStallTest {
    private static final String ORDERS = "orderNo,currency,total,time\nA,CNY,6.00,2000\nB,CNY,6.00,9000";
    private static final String FIRST_RATE = "from,to,rate,time\nCNY,USD,6.00,1000\n";

    private static final class Scripted extends AsOfOptions {
        @Override
        public boolean isScripted() {
            return true;
        }
    }

    private static final Run.Program TEMPORAL = Lesson.on(OrderData.ORDERS_AND_RATES, Scripted::new)
            .watermarks(WatermarkStrategy::forBoundedOutOfOrderness)
            .join((orders, rates, options) -> {
                StreamTableEnvironment tables = StreamTableEnvironment.create(orders.getExecutionEnvironment());
                return SqlJoinsLesson.join(
                                tables,
                                orders,
                                rates,
                                Query.named("temporal").with(JoinType.LEFT).onVersions())
                        .map(row -> new PricedOrder(
                                new Order(row.getFieldAs("orderNo"), "CNY", BigDecimal.ONE, Instant.EPOCH, List.of()),
                                null));
            })::run;

    @Test
    void anOrderWaitsUntilALaterRateIsPublished() {
        assertThat(Run.of(TEMPORAL, Inputs.of(ORDERS, FIRST_RATE)).rows()).isEmpty();
        assertThat(Run.of(TEMPORAL, Inputs.of(ORDERS, FIRST_RATE + "CNY,USD,6.10,3000"))
                        .column("orderNo"))
                .containsExactly("A");
    }
}
