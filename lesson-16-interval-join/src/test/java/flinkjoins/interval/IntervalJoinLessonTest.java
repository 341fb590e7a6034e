package flinkjoins.interval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flinkjoins.testkit.Fixture;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.LessonContract;
import org.apache.flink.api.common.InvalidProgramException;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;

class IntervalJoinLessonTest extends LessonContract {
    private static final String ORDER_AT_1000 = "orderNo,currency,total,time\nA,CNY,1.00,1000";

    enum Currency {
        CNY
    }

    IntervalJoinLessonTest() {
        super(
                "lesson-16-interval-join",
                IntervalJoinLesson::main,
                Fixture.ORDERS,
                "--join interval --type inner",
                "--exclusive=both",
                "--lower=-2s --upper=-500ms --exclusive=lower",
                "--lower=500ms --upper=1s --exclusive=none");
    }

    @Test
    void recordedOrdersGiveThePublishedAmounts() {
        assertThat(run("").column("converted")).containsExactly("0.00", "524.34", "620.19", "0.00");
    }

    @Test
    void halfACentIsRoundedUp() {
        assertThat(run(Inputs.of(ORDER_AT_1000, "from,to,rate,time\nCNY,USD,8,1000"))
                        .column("converted"))
                .containsExactly("0.13");
    }

    @Test
    void boundsAreMeasuredFromTheOrder() {
        String rates = "from,to,rate,time\nCNY,USD,1,400\nCNY,USD,2,1600";

        assertThat(run(Inputs.of(ORDER_AT_1000, rates) + "--lower=-1s --upper=0ms")
                        .column("rate"))
                .containsExactly("1.00");
    }

    @Test
    void flinkRefusesAnEnumAsAKey() {
        DataStream<Long> numbers =
                StreamExecutionEnvironment.getExecutionEnvironment().fromSequence(1, 2);

        assertThatThrownBy(() -> numbers.keyBy(number -> Currency.CNY))
                .isInstanceOf(InvalidProgramException.class)
                .hasMessageContaining("cannot be used as key");
    }
}
