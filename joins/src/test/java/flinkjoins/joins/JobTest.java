package flinkjoins.joins;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.joins.Examples.Order;
import flinkjoins.joins.Examples.Payment;
import flinkjoins.joins.Examples.Rate;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.SerializableTimestampAssigner;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.JoinFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichJoinFunction;
import org.apache.flink.api.common.state.ReducingState;
import org.apache.flink.api.common.state.ReducingStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The joins in whole jobs. */
class JobTest {

    static StreamExecutionEnvironment environment(Configuration config) {
        config.set(PipelineOptions.GENERIC_TYPES, false);
        List.of("rest.bind-address", "jobmanager.bind-host", "taskmanager.bind-host", "taskmanager.host")
                .forEach(host -> config.setString(host, "127.0.0.1"));
        return StreamExecutionEnvironment.createLocalEnvironment(1, config);
    }

    static <T> DataStream<T> stream(
            StreamExecutionEnvironment env, SerializableTimestampAssigner<T> time, List<T> rows) {
        return env.fromData(rows)
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<T>noWatermarks().withTimestampAssigner(time));
    }

    @ParameterizedTest
    @EnumSource(names = {"STREAMING", "BATCH"})
    void examplesOfTheReadmeRun(RuntimeExecutionMode mode) throws Exception {
        var env = environment(new Configuration().set(ExecutionOptions.RUNTIME_MODE, mode));
        DataStream<Order> orders = stream(
                env,
                (order, t) -> order.time(),
                List.of(new Order("a", "EUR", 10), new Order("b", "EUR", 30), new Order("c", "USD", 20)));
        DataStream<Payment> payments = stream(
                env, (payment, t) -> payment.time(), List.of(new Payment("a", 1_000), new Payment("b", 4_000_000)));
        DataStream<Rate> rates = stream(
                env,
                (rate, t) -> rate.time(),
                List.of(new Rate("EUR", "1.2", 20), new Rate("EUR", "1.1", 0), new Rate("USD", "1.0", 21)));

        assertThat(Examples.paidOrNot(orders, payments)
                        .union(Examples.price(orders, rates), Examples.settle(orders, payments))
                        .executeAndCollect(100))
                .containsExactlyInAnyOrder(
                        "a is paid",
                        "b is unpaid",
                        "c is unpaid",
                        "a at 1.1",
                        "b at 1.2",
                        "c at no rate",
                        "paid",
                        "unpaid",
                        "unpaid",
                        "stray payment");
    }

    @ParameterizedTest
    @EnumSource
    void rowsOfEqualTimeAreInOrderOfArrivalInEveryMode(RuntimeExecutionMode mode) throws Exception {
        var env = environment(new Configuration().set(ExecutionOptions.RUNTIME_MODE, mode));
        List<Event> rows = IntStream.range(0, 3_000)
                .mapToObj(n -> new Event(n % 1_000, 5, "" + n / 1_000))
                .toList();
        var left = stream(env, (row, t) -> row.time(), rows).keyBy(Event::key);
        var right = stream(env, (row, t) -> row.time(), rows).keyBy(Event::key);

        DataStream<String> latest = AsOfJoin.of(left, right).apply((l, r) -> "as of " + r.name());
        DataStream<String> matched =
                MatchJoin.of(left, right).between(Duration.ZERO, Duration.ZERO).apply(Event::pair);

        assertThat(latest.union(matched).executeAndCollect(10_000))
                .hasSize(6_000)
                .containsOnly("as of 2", "0+0", "1+1", "2+2");
    }

    @Test
    void withTheLeftTimeAChainedJoinMeasuresFromTheFirstRow() throws Exception {
        var env = environment(new Configuration());
        long minute = 60_000;
        Duration halfAnHour = Duration.ofMinutes(30);
        var impressions = stream(env, (row, t) -> row.time(), List.of(new Event(1, 0, "a"), new Event(2, 0, "b")));
        var clicks = stream(env, (row, t) -> row.time(), List.of(new Event(2, 10 * minute, "click")));
        var purchases = stream(
                env,
                (row, t) -> row.time(),
                List.of(new Event(1, 2 * minute, "soon"), new Event(2, 35 * minute, "too late")));

        DataStream<Event> seen = IntervalJoin.of(impressions.keyBy(Event::key), clicks.keyBy(Event::key))
                .between(Duration.ZERO, halfAnHour)
                .leftOuter()
                .keepLeftTime()
                .apply((impression, click) -> impression);
        DataStream<String> bought = IntervalJoin.of(seen.keyBy(Event::key), purchases.keyBy(Event::key))
                .between(Duration.ZERO, halfAnHour)
                .leftOuter()
                .apply(Event::pair);

        assertThat(bought.executeAndCollect(10)).containsExactlyInAnyOrder("a+soon", "b+");
    }

    @Test
    void processFunctionHasTimestampsAndSideOutputs() throws Exception {
        try (Rig rig = new Rig((left, right) -> MatchJoin.of(left, right)
                .between(Duration.ZERO, ofMillis(10))
                .leftOuter()
                .process(new Splitting()))) {
            rig.left("a", 1);
            rig.left("b", 2);
            rig.right("x", 5);
            rig.watermark(100);

            assertThat(rig.take()).containsExactly("a at 1@5", "x at 5@5", "late-left b");
        }
    }

    static final class Splitting extends ProcessJoinFunction<Event, Event, String> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Event left, Event right, Context context, Collector<String> out) {
            if (right == null) {
                context.output(Rig.LATE_LEFT, left);
            } else {
                out.collect(left.name() + " at " + context.getLeftTimestamp());
                out.collect(right.name() + " at " + context.getRightTimestamp());
            }
        }
    }

    @Test
    void specOfABuiltJoinGivesItsSettings() {
        var env = new StreamExecutionEnvironment();
        DataStream<String> joined = MatchJoin.of(Rig.keyedStream(env), Rig.keyedStream(env))
                .between(Duration.ZERO, ofMillis(5))
                .upperBoundExclusive()
                .rightOuter()
                .leftOuter()
                .apply(Event::pair);

        assertThat(JoinSpec.of(Rig.operatorOf(joined)))
                .contains(new JoinSpec.Match(JoinType.FULL, Duration.ZERO, ofMillis(5), false, true, false));
    }

    @Test
    void withObjectReuseTheNextOperatorCannotChangeARowThatIsStillHeld() throws Exception {
        var env = environment(new Configuration().set(PipelineOptions.OBJECT_REUSE, true));
        DataStream<Tuple2<String, Long>> left =
                stream(env, (row, t) -> row.f1, List.of(Tuple2.of("k", 1L), Tuple2.of("k", 2L)));
        DataStream<Tuple2<String, Long>> right = stream(env, (row, t) -> row.f1, List.of(Tuple2.of("k", 0L)));

        DataStream<Long> counts = AsOfJoin.of(left.keyBy(row -> row.f0), right.keyBy(row -> row.f0))
                .apply((row, version) -> version, right.getType())
                .map(version -> ++version.f1);

        assertThat(counts.executeAndCollect(100)).containsExactly(1L, 1L);
    }

    @Test
    void resultTypeIsInferredOrCanBeGiven() {
        var env = new StreamExecutionEnvironment();
        var join = AsOfJoin.of(Rig.keyedStream(env), Rig.keyedStream(env));
        TypeInformation<Tuple2<Event, Event>> tuple = Types.TUPLE(Rig.EVENT, Rig.EVENT);

        assertThat(join.apply(Event::pair).getType()).isEqualTo(Types.STRING);
        assertThat(join.apply((left, right) -> left).getType()).isEqualTo(Rig.EVENT);
        assertThat(join.apply(new Tupling()).getType()).isEqualTo(tuple);
        assertThat(join.apply(Tuple2::of, tuple).getType()).isEqualTo(tuple);
        assertThat(join.apply(Tuple2::of).returns(tuple).getType()).isEqualTo(tuple);
    }

    static final class Tupling implements JoinFunction<Event, Event, Tuple2<Event, Event>> {
        private static final long serialVersionUID = 1L;

        @Override
        public Tuple2<Event, Event> join(Event left, Event right) {
            return Tuple2.of(left, right);
        }
    }

    @Test
    void richFunctionSeesTheStateOfEachResultsKey() throws Exception {
        try (Rig rig =
                new Rig((left, right) -> AsOfJoin.of(left, right).leftOuter().apply(new Numbering()))) {
            rig.left(new Event(1, 1, "a"));
            rig.left(new Event(2, 2, "b"));
            rig.left(new Event(1, 3, "c"));
            rig.restart(1);
            rig.watermark(10);
            assertThat(rig.take()).containsExactlyInAnyOrder("a1@1", "b1@2", "c2@3");
        }
    }

    static final class Numbering extends RichJoinFunction<Event, Event, String> {
        private static final long serialVersionUID = 1L;

        private transient ReducingState<Integer> seen;

        @Override
        public void open(OpenContext context) {
            seen = getRuntimeContext().getReducingState(new ReducingStateDescriptor<>("seen", Integer::sum, Types.INT));
        }

        @Override
        public String join(Event left, Event right) throws Exception {
            seen.add(1);
            return left.name() + seen.get();
        }
    }
}
