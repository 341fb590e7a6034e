package flinkjoins.benchmarks;

import static java.time.Duration.ofMillis;

import flinkjoins.joins.AsOfJoin;
import flinkjoins.joins.IntervalJoin;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.co.CoFlatMapFunction;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.util.Collector;

/** Builds a job from its input to its checksum. Here are those of the DataStream API. */
interface Job {

    void build(Input input);

    /** Sends the rows to a keyed operator that drops them. */
    static void nothing(Input input) {
        Input.Sides<Event, Event> sides = input.events();
        sum(sides.even()
                .keyBy(Event::key)
                .connect(sides.odd().keyBy(Event::key))
                .flatMap(new Dropping()));
    }

    static void builtIn(Input input) {
        Input.Sides<Event, Event> sides = input.events();
        sum(sides.even()
                .keyBy(Event::key)
                .intervalJoin(sides.odd().keyBy(Event::key))
                .between(
                        ofMillis(input.workload().lower()),
                        ofMillis(input.workload().upper()))
                .process(new Pairing()));
    }

    static void inner(Input input) {
        sum(interval(input).apply(Event::pair));
    }

    static void left(Input input) {
        sum(interval(input).leftOuter().apply(Event::pair));
    }

    static void full(Input input) {
        sum(interval(input).fullOuter().apply(Event::pair));
    }

    /** The even rows are the versions, so that a key's first left row finds one. */
    static void asOf(Input input) {
        Input.Sides<Event, Event> sides = input.events();
        sum(AsOfJoin.of(sides.odd().keyBy(Event::key), sides.even().keyBy(Event::key))
                .leftOuter()
                .apply(Event::pair));
    }

    private static IntervalJoin<Long, Event, Event> interval(Input input) {
        Input.Sides<Event, Event> sides = input.events();
        return IntervalJoin.of(sides.even().keyBy(Event::key), sides.odd().keyBy(Event::key))
                .between(
                        ofMillis(input.workload().lower()),
                        ofMillis(input.workload().upper()));
    }

    private static void sum(DataStream<Long> pairs) {
        Run.sum(pairs, pair -> pair);
    }

    final class Pairing extends ProcessJoinFunction<Event, Event, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Event left, Event right, Context context, Collector<Long> out) {
            out.collect(Event.pair(left, right));
        }
    }

    final class Dropping implements CoFlatMapFunction<Event, Event, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void flatMap1(Event row, Collector<Long> out) {}

        @Override
        public void flatMap2(Event row, Collector<Long> out) {}
    }
}
