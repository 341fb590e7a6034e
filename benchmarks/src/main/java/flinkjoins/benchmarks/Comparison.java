package flinkjoins.benchmarks;

import static java.time.Duration.ofMillis;

import flinkjoins.joins.AsOfJoin;
import flinkjoins.joins.IntervalJoin;
import java.util.List;
import java.util.function.Function;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.co.CoFlatMapFunction;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/**
 * A join of the library, and the rival that must give the same results.
 *
 * @param shapes those that it runs on RocksDB, unless others are asked for
 * @param heapShapes the same on {@code hashmap}
 */
public record Comparison(
        String name, String title, Join rival, Join library, List<String> shapes, List<String> heapShapes) {

    static final List<Comparison> ALL = List.of(
            new Comparison(
                    "inner",
                    "The inner interval join against `intervalJoin`",
                    Comparison::builtIn,
                    input -> interval(input).apply(Comparison::pair),
                    words(
                            "soon any-time users 1kb soon-10x any-time-10x busy-users hot-keys backlog bursts mixed-sizes maps"),
                    words("soon any-time users 1kb busy-users hot-keys bursts")),
            new Comparison(
                    "left",
                    "The left outer interval join against SQL's",
                    new SqlJoins.LeftInterval(),
                    input -> interval(input).leftOuter().apply(Comparison::pair),
                    words("soon"),
                    List.of()),
            new Comparison(
                    "as-of",
                    "The left as-of join against SQL's temporal join",
                    SqlJoins::temporal,
                    input -> AsOfJoin.of(input.keyedLeft(), input.keyedRight())
                            .leftOuter()
                            .apply(Comparison::pair),
                    words("versions"),
                    List.of()),
            new Comparison(
                    "match",
                    "The match join against the connect lesson's function",
                    MatchJoins::byHand,
                    MatchJoins::library,
                    words("soon"),
                    List.of()));

    /** Joins the inputs, in one task. Each result is the {@link Meter#result} of its rows' numbers. */
    interface Join extends Function<Input, DataStream<Long>> {
        /** How far the join holds its output watermark behind that of its inputs. */
        default long watermarkDelay(Shape shape) {
            return 0;
        }
    }

    public enum Contender {
        RIVAL,
        LIBRARY,
        /** Drops every row after the keyBy, which shows the most that any join could do. */
        NONE
    }

    static Comparison named(String name) {
        return ALL.stream()
                .filter(comparison -> comparison.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no comparison named " + name));
    }

    Join join(Contender contender) {
        return switch (contender) {
            case RIVAL -> rival;
            case LIBRARY -> library;
            case NONE -> input -> input.keyedLeft().connect(input.keyedRight()).flatMap(new Dropping());
        };
    }

    private static IntervalJoin<String, Event, Event> interval(Input input) {
        return IntervalJoin.of(input.keyedLeft(), input.keyedRight())
                .between(ofMillis(input.shape().lower()), ofMillis(input.shape().upper()));
    }

    private static DataStream<Long> builtIn(Input input) {
        return input.keyedLeft()
                .intervalJoin(input.keyedRight())
                .between(ofMillis(input.shape().lower()), ofMillis(input.shape().upper()))
                .process(new Pairing());
    }

    private static Long pair(Event left, @Nullable Event right) {
        return Meter.result(left.number(), right == null ? Meter.NO_PARTNER : right.number());
    }

    private static List<String> words(String text) {
        return List.of(text.split(" "));
    }

    private static final class Pairing extends ProcessJoinFunction<Event, Event, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Event left, Event right, Context context, Collector<Long> out) {
            out.collect(pair(left, right));
        }
    }

    private static final class Dropping implements CoFlatMapFunction<Event, Event, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void flatMap1(Event row, Collector<Long> out) {}

        @Override
        public void flatMap2(Event row, Collector<Long> out) {}
    }
}
