package flinkjoins.common.run;

import flinkjoins.common.data.Dataset;
import flinkjoins.common.feed.Plan;
import flinkjoins.common.feed.Streams;
import flinkjoins.common.model.Event;
import flinkjoins.common.model.Joined;
import flinkjoins.common.options.Options;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * Runs a join as a program: reads the options, feeds it the two inputs, and prints its results in a fixed order.
 *
 * <p>A lesson says {@code Lesson.on(data, options).watermarks(strategy).join(join)}, and calls {@link #main}.
 */
public final class Lesson<L extends Event, R extends Event, O extends Joined, P extends Options> {

    /** The part that a lesson teaches. */
    public interface Join<L, R, O, P> {
        DataStream<O> apply(DataStream<L> left, DataStream<R> right, P options);
    }

    /** A lesson that lacks its watermarks. */
    public record WithData<L extends Event, R extends Event, O extends Joined, P extends Options>(
            Function<P, Dataset<L, R, O>> data, Supplier<P> options) {

        /** Takes each side's strategy, given how far out of order that side's rows may be. */
        public WithWatermarks<L, R, O, P> watermarks(Function<Duration, WatermarkStrategy<Event>> strategy) {
            return watermarksFor((maxDelay, chosen) -> strategy.apply(maxDelay));
        }

        /** The same, for a strategy that depends on the options. */
        public WithWatermarks<L, R, O, P> watermarksFor(BiFunction<Duration, P, WatermarkStrategy<Event>> strategy) {
            return new WithWatermarks<>(this, strategy);
        }
    }

    /** A lesson that lacks its join. */
    public record WithWatermarks<L extends Event, R extends Event, O extends Joined, P extends Options>(
            WithData<L, R, O, P> base, BiFunction<Duration, P, WatermarkStrategy<Event>> strategy) {

        public Lesson<L, R, O, P> join(Join<L, R, O, P> join) {
            return new Lesson<>(this, join);
        }
    }

    private final WithWatermarks<L, R, O, P> setup;
    private final Join<L, R, O, P> join;

    private Lesson(WithWatermarks<L, R, O, P> setup, Join<L, R, O, P> join) {
        this.setup = setup;
        this.join = join;
    }

    public static <L extends Event, R extends Event, O extends Joined, P extends Options> WithData<L, R, O, P> on(
            Dataset<L, R, O> data, Supplier<P> options) {
        return onChosen(chosen -> data, options);
    }

    /** For a lesson whose options choose its data. */
    public static <L extends Event, R extends Event, O extends Joined, P extends Options> WithData<L, R, O, P> onChosen(
            Function<P, Dataset<L, R, O>> data, Supplier<P> options) {
        return new WithData<>(data, options);
    }

    /** The same lesson with another join, such as the answer to its exercise. */
    public Lesson<L, R, O, P> with(Join<L, R, O, P> other) {
        return new Lesson<>(setup, other);
    }

    @SuppressWarnings("IncorrectMainMethod") // A lesson's real main method hands over to this one.
    public void main(String[] args) {
        Terminal.main(terminal -> run(terminal, args));
    }

    /** Runs it, and returns the exit code. */
    public int run(Terminal terminal, String... args) {
        P options = setup.base().options().get();
        return terminal.run(options, args, () -> {
            LocalFlink.log(options.log);
            if (!options.check) {
                execute(options, terminal);
                return true;
            }
            options.refuseCheckOfOtherRows();
            return Check.run(
                    join.getClass().getClassLoader(), options.golden(), terminal, checked -> execute(options, checked));
        });
    }

    private void execute(P options, Terminal terminal) throws Exception {
        Dataset<L, R, O> data = setup.base().data().apply(options);
        Planner planner = new Planner(options, terminal);
        Plan<L, R> plan = planner.plan(data, maxDelay -> setup.strategy().apply(maxDelay, options));
        try (LocalFlink flink = new LocalFlink(terminal, options.ui)) {
            Printer printer = new Printer(plan, options, planner.badRows(), terminal);
            StreamExecutionEnvironment env = flink.environment(Job.settings(plan, options.parallelism()));
            Streams<L, R> streams = Streams.of(env, plan);
            DataStream<O> results = join.apply(streams.left(), streams.right(), options);
            options.notes.forEach(terminal::say);
            Job.run(streams, results, data.format(), plan, options.input.zone(), printer);
        }
    }
}
