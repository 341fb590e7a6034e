package flinkjoins.runner;

import static java.util.Objects.requireNonNull;

import flinkjoins.joins.JoinType;
import flinkjoins.rows.BadInputException;
import flinkjoins.runner.explain.ExplainOptions;
import flinkjoins.runner.explain.Explainer;
import flinkjoins.runner.explain.ReasonCounts;
import flinkjoins.runner.input.InputOptions;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.input.Origin;
import flinkjoins.runner.launch.Launcher;
import flinkjoins.runner.launch.OptionGroup;
import flinkjoins.runner.output.ReportPrinter;
import flinkjoins.runner.output.ResultFormat;
import flinkjoins.runner.output.ResultStream;
import flinkjoins.runner.rule.BuiltJoin;
import flinkjoins.runner.rule.JoinRule;
import flinkjoins.runner.source.InputStreams;
import flinkjoins.runner.source.RunSetup;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/**
 * What a lesson has in place of a real job's sources and sink. It reads files, typed lines or generated rows, prints the
 * results in a fixed order, and can explain them.
 *
 * <pre>{@code
 * Lesson lesson = Lesson.start(args);                         // StreamExecutionEnvironment.getExecutionEnvironment()
 * DataStream<Order> orders = lesson.read(ORDERS, watermarks); // env.fromSource(source, watermarks, name)
 * lesson.print(results);                                      // results.sinkTo(sink)
 * lesson.execute();                                           // env.execute()
 * }</pre>
 *
 * <p>If a method meets bad input or a failure, it says so in one line and ends the program.
 */
public final class Lesson {
    private final InputOptions inputOptions = new InputOptions();
    private final ExplainOptions explainOptions = new ExplainOptions();
    private final Launcher launcher;
    private final Inputs inputs;
    private final InputStreams streams;
    private final List<ResultStream<?>> results = new ArrayList<>();
    private @Nullable JoinRule statedRule;
    private @Nullable JoinType statedType;
    private @Nullable Function<ReasonCounts, List<String>> diagnosis;

    private Lesson(String[] args, List<OptionGroup> lessonOptions) {
        List<OptionGroup> all = new ArrayList<>(List.of(inputOptions));
        all.addAll(lessonOptions);
        all.add(explainOptions);
        launcher = Launcher.start(args, all.toArray(OptionGroup[]::new));
        inputs = new Inputs(inputOptions, explainOptions, launcher.terminal());
        streams = new InputStreams(attempt(() -> launcher.environment(settings())));
    }

    /** Reads the command line, which may also have the lesson's own options, and sets up Flink. */
    public static Lesson start(String[] args, OptionGroup... options) {
        return new Lesson(args, List.of(options));
    }

    /** As {@link #start}, for a job with only one input stream, and so without {@code --right}. */
    public static Lesson startWithOneInput(String[] args, OptionGroup... options) {
        List<OptionGroup> all = new ArrayList<>(List.of(options));
        all.add(new OptionGroup() {
            @Override
            protected List<String> displaces() {
                return List.of("--right");
            }
        });
        return new Lesson(args, all);
    }

    private static Configuration settings() {
        return Configuration.fromMap(Map.of(
                // The rows are immutable, so operators in one thread need not copy them.
                "pipeline.object-reuse", "true",
                // A learner's own types may fall back to Kryo. The tests forbid that for the course's types.
                "pipeline.generic-types", System.getProperty("pipeline.generic-types", "true"),
                // The inputs cannot be rewound, so a restart would print results twice.
                "restart-strategy.type", "none",
                "collect-sink.batch-size.max", "8 mb"));
    }

    /** Flink's environment: a small Flink inside this JVM or, under {@code flink run}, the cluster. */
    public StreamExecutionEnvironment environment() {
        return streams.environment();
    }

    /** How far out of order an input's rows may be: {@code --max-delay}, or else as far as any row of its file is. */
    public Duration maxDelay(LessonInput<?> input) {
        return origin(input).maxDelay();
    }

    /** Where the command line says that an input's rows come from. A file is checked on the first call. */
    public <T> Origin<T> origin(LessonInput<T> input) {
        return origin(input, row -> {});
    }

    /** As the first call of {@link #origin(LessonInput)}, and also shows each row of a file to the program. */
    public <T> Origin<T> origin(LessonInput<T> input, Consumer<T> eachRow) {
        return attempt(() -> inputs.origin(input, eachRow));
    }

    /** The origins of the inputs that have been read so far. */
    public List<Origin<?>> origins() {
        return streams.inputs().stream()
                .<Origin<?>>map(RunSetup.TimedInput::origin)
                .toList();
    }

    /**
     * A source: the input's rows, with the timestamps and watermarks that the strategy gives them. The first input is
     * {@code --left}, and the second {@code --right}.
     */
    public <T> DataStream<T> read(LessonInput<T> input, WatermarkStrategy<T> watermarks) {
        return streams.add(origin(input), watermarks);
    }

    /** A source with the usual strategy: each row's own time, and a watermark {@link #maxDelay} behind the newest. */
    public <T> DataStream<T> read(LessonInput<T> input) {
        return read(
                input,
                WatermarkStrategy.<T>forBoundedOutOfOrderness(maxDelay(input))
                        .withTimestampAssigner((row, previous) -> input.timeOf(row)));
    }

    /** A sink: prints each result as a line of JSON, with all its fields. Several streams may be printed. */
    public void print(DataStream<?> stream) {
        print(stream, ResultFormat.ALL_FIELDS);
    }

    /** A sink: prints each result as a line in the given format. */
    public <T> void print(DataStream<T> stream, ResultFormat<? super T> format) {
        results.add(new ResultStream<>(stream, format));
    }

    /**
     * Gives Flink one row at a time, leaves it to decide which rows are late, and keeps the inputs open after their last
     * row. Call it before {@link #read}.
     */
    public void stepByStep() {
        inputs.stepByStep();
    }

    /** Says what the join asks of two rows' times, for a join that is neither one of Flink's nor the library's. */
    public void explainBy(JoinRule rule) {
        statedRule = rule;
    }

    /** Says which results a join of the job's own emits. It matters for a semi or anti join, whose results show no pairs. */
    public void explainAs(JoinType type) {
        statedType = type;
    }

    /** Ends a join of two files with lines of the program's own, which may give the counts by reason. */
    public void endWith(Function<ReasonCounts, List<String>> lines) {
        diagnosis = lines;
    }

    /** Writes a line to standard error. */
    public void say(String line) {
        launcher.terminal().say(line);
    }

    /** Runs a step of the lesson's own. If it fails, the program ends as it does when one of these methods fails. */
    public <T> T attempt(Callable<T> step) {
        return launcher.attempt(step);
    }

    /** A temporary folder, which is deleted when the program ends. */
    public Path folder() {
        return attempt(launcher::folder);
    }

    /** Closes a resource when the program ends, in whatever way. */
    public void closeAtEnd(AutoCloseable resource) {
        launcher.closeAtEnd(resource);
    }

    /** Runs the job until its inputs end, and prints the summary. */
    public void execute() {
        launcher.run(() -> {
            BuiltJoin join = BuiltJoin.behind(
                    results.stream().<DataStream<?>>map(ResultStream::stream).toList(), streams.streams(), statedRule);
            if (statedType != null) {
                join = new BuiltJoin(join.rule(), statedType, join.handlesLateRows());
            }
            String advice = inputs.adviceOnSize();
            RunSetup setup = inputs.setUp(streams.inputs(), join, diagnosis != null || advice != null);
            boolean nameTheirRows = results.stream().anyMatch(each -> each.namesItsRows(setup));
            if (advice != null && !(setup.isTwoFiles() && nameTheirRows)) {
                throw new BadInputException(advice);
            }
            Explainer explainer = explainOptions.explainer(setup, nameTheirRows, launcher.terminal());
            new ReportPrinter(setup, explainer, this::ending, inputs.badRows(), launcher).run(streams, results);
        });
    }

    /** An explanation with too many rows to tell of each gives the counts by reason. */
    private List<String> ending(ReasonCounts counts) {
        List<String> lines = new ArrayList<>();
        String advice = inputs.adviceOnSize();
        if (diagnosis != null) {
            lines.addAll(diagnosis.apply(counts));
        } else if (advice != null) {
            lines.addAll(counts.describe(requireNonNull(explainOptions.focus())));
        }
        if (advice != null) {
            lines.add(advice);
        }
        return lines;
    }
}
