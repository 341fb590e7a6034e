package flinkjoins.multiway.metrics;

import flinkjoins.rows.BadInputException;
import flinkjoins.rows.Times;
import flinkjoins.runner.input.InputOptions;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.launch.Launcher;
import flinkjoins.runner.launch.OptionGroup;
import flinkjoins.runner.source.InputStreams;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Stops a job's inputs at one moment, and reads its metrics once it has caught up, so that they repeat exactly. */
public final class MetricsOption extends OptionGroup {
    @Option(
            names = "--metrics-at",
            paramLabel = "TIME",
            description = "Give the joins only the rows that have arrived by then, and print each subtask's metrics.")
    private @Nullable String time;

    private long moment;

    @Override
    protected void check() {
        if (time != null && Launcher.isOnCluster()) {
            throw new BadInputException("--metrics-at is for local runs; a cluster shows its metrics in its web UI");
        }
        try {
            moment = time == null ? 0 : Times.parse(time, inputs().settings()).toEpochMilli();
        } catch (BadInputException refusal) {
            throw refusal.at("--metrics-at");
        }
    }

    /** The rows that have arrived by the moment, and the watermarks that they give. */
    public <T> DataStream<T> stop(DataStream<T> rows, LessonInput<T> input) {
        long delay = inputs().maxDelay().orElseThrow().toMillis();
        return InputStreams.chain(rows, "Stop", rows.getType(), new Stop<>(input, moment, delay));
    }

    /** In place of these results, the metrics of the joins that lead to them. */
    public <T> DataStream<SubtaskMetrics> of(DataStream<T> results) {
        results.getExecutionEnvironment()
                .configure(Configuration.fromMap(
                        Map.of("metrics.reporter.lesson.factory.class", Reporter.class.getName())));
        return InputStreams.chain(results, "Read metrics", Types.POJO(SubtaskMetrics.class), new ReadAtEnd<>(moment));
    }

    private InputOptions inputs() {
        return group(InputOptions.class).orElseThrow();
    }

    private static final class Stop<T> extends AbstractStreamOperator<T> implements OneInputStreamOperator<T, T> {
        private static final long serialVersionUID = 1L;

        private final LessonInput<T> input;
        private final long moment;
        private final long delay;
        private long newest = Long.MIN_VALUE;

        Stop(LessonInput<T> input, long moment, long delay) {
            this.input = input;
            this.moment = moment;
            this.delay = delay;
        }

        @Override
        public void processElement(StreamRecord<T> row) {
            if (input.arrivalOf(row.getValue()) <= moment) {
                long timestamp = row.getTimestamp();
                output.collect(row);
                if (timestamp > newest) {
                    newest = timestamp;
                    output.emitWatermark(new Watermark(newest - delay - 1));
                }
            }
        }

        /** The source's watermarks go on past the moment, and its last one would empty the joins. */
        @Override
        public void processWatermark(Watermark mark) {}
    }

    private static final class ReadAtEnd<T> extends AbstractStreamOperator<SubtaskMetrics>
            implements OneInputStreamOperator<T, SubtaskMetrics> {
        private static final long serialVersionUID = 1L;

        private final long moment;

        ReadAtEnd(long moment) {
            this.moment = moment;
        }

        @Override
        public void processElement(StreamRecord<T> result) {}

        @Override
        public void processWatermark(Watermark mark) {}

        /** Flink calls this when every operator before it has finished. The timestamps keep the lines in order. */
        @Override
        public void finish() {
            long position = 0;
            for (SubtaskMetrics subtask :
                    Reporter.take(getRuntimeContext().getJobInfo().getJobId(), moment)) {
                output.collect(new StreamRecord<>(subtask, position++));
            }
        }
    }
}
