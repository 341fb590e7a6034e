package flinkjoins.multiway.metrics;

import static java.util.Objects.requireNonNull;

import flinkjoins.multiway.CountLateRows;
import flinkjoins.rows.BadInputException;
import flinkjoins.runner.Lesson;
import flinkjoins.runner.input.InputOptions;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.launch.Launcher;
import flinkjoins.runner.launch.OptionGroup;
import flinkjoins.runner.source.InputStreams;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Stops a job's inputs at one moment, and reads its metrics once it has caught up, so that they repeat exactly. */
public final class MetricsOption extends OptionGroup {
    @Option(
            names = "--metrics-at",
            paramLabel = "TIME",
            description = "Give the joins only the rows that have arrived by then, and print the job's metrics.")
    private @Nullable String time;

    @Option(
            names = "--slow-sink",
            paramLabel = "D",
            description = "With --metrics-at: take this long over each result, and print how busy each task was.")
    private @Nullable Duration pause;

    private long moment;

    @Override
    protected void check() {
        if (pause != null && (time == null || pause.isNegative())) {
            throw new BadInputException("--slow-sink needs a duration such as 5ms, and --metrics-at");
        } else if (time != null && Launcher.isOnCluster()) {
            throw new BadInputException("--metrics-at is for local runs; a cluster shows its metrics in its web UI");
        }
        try {
            moment = time == null ? 0 : inputs().settings().time(time).toEpochMilli();
        } catch (BadInputException refusal) {
            throw refusal.at("--metrics-at");
        }
    }

    /** The rows that have arrived by the moment. The runner gets no watermarks, so it leaves the late rows to the job. */
    public <T> DataStream<T> read(Lesson lesson, LessonInput<T> input) {
        DataStream<T> rows = lesson.read(
                input, WatermarkStrategy.<T>noWatermarks().withTimestampAssigner((row, previous) -> input.timeOf(row)));
        StopAt<T> stop = new StopAt<>(input, moment, lesson.maxDelay(input).toMillis());
        return InputStreams.chain(rows, "Stop", rows.getType(), stop)
                .process(new CountLateRows<>(new OutputTag<>("late", rows.getType())), rows.getType())
                .setParallelism(1)
                .name("Count late " + input.plural());
    }

    /** Runs the job, and prints its metrics in place of its results. The ones that vary go to standard error. */
    public <T> void execute(Lesson lesson, DataStream<T> results) {
        String run = UUID.randomUUID().toString();
        Configuration settings = Configuration.fromMap(Reporter.settings(run));
        // Flink takes a last checkpoint when the inputs end, whatever the interval.
        settings.setString("execution.checkpointing.interval", "1 d");
        settings.setString("execution.checkpointing.dir", lesson.folder().toUri() + "checkpoints");
        lesson.environment().configure(settings);
        DataStream<T> written = pause == null ? results : slowly(results, pause);
        lesson.print(
                InputStreams.chain(written, "Read metrics", Types.STRING, new ReadAtEnd<>(run, moment)),
                (line, zone) -> line);
        lesson.execute();

        Readings readings = requireNonNull(Reporter.RUNS.remove(run));
        lesson.say(readings.ofCheckpoint());
        if (pause != null) {
            readings.ofTasks().forEach(lesson::say);
        }
    }

    private static <T> DataStream<T> slowly(DataStream<T> results, Duration pause) {
        return results.rebalance()
                .filter(result -> {
                    LockSupport.parkNanos(TimeUnit.NANOSECONDS.convert(pause));
                    return true;
                })
                .setParallelism(1)
                .name("Slow sink");
    }

    private InputOptions inputs() {
        return group(InputOptions.class);
    }
}
