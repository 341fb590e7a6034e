package flinkjoins.sql;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.common.data.OrderData;
import flinkjoins.runner.Lesson;
import flinkjoins.runner.input.SqlScript;
import flinkjoins.sql.run.OutputOptions;
import flinkjoins.sql.run.SqlRunner;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Run;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.junit.jupiter.api.Test;

/** The end of a file would release every order, so these runs are scripted, and their inputs stay open. */
class TemporalStallTest {
    private static final String ORDERS = "orderNo,currency,total,time\nA,CNY,6.00,2000\nB,CNY,6.00,9000";
    private static final String FIRST_RATE = "from,to,rate,time\nCNY,USD,6.00,1000\n";

    private static final Run.Program TEMPORAL = args -> {
        OutputOptions options = new OutputOptions();
        Lesson lesson = Lesson.start(args, options);
        lesson.stepByStep();
        StreamTableEnvironment tables = StreamTableEnvironment.create(lesson.environment());
        new SqlRunner(lesson, options, tables, lesson.read(OrderData.MORE_ORDERS), lesson.read(OrderData.RATES))
                .print(SqlScript.named("temporal"), SqlJoinsLesson::join, tables::toDataStream);
        lesson.execute();
    };

    @Test
    void anOrderWaitsUntilALaterRateIsPublished() {
        assertThat(Run.of(TEMPORAL, Inputs.of(ORDERS, FIRST_RATE)).rows()).isEmpty();
        assertThat(Run.of(TEMPORAL, Inputs.of(ORDERS, FIRST_RATE + "CNY,USD,6.10,3000"))
                        .column("orderNo"))
                .containsExactly("A");
    }
}
