package flinkjoins.runner.source;

import static java.util.Objects.requireNonNull;

import flinkjoins.runner.input.Origin;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource.NumberSequenceSplit;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.transformations.PhysicalTransformation;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.jspecify.annotations.Nullable;

/** Gives a job its input streams, each with its own watermarks, from one source that reads them all in one thread. */
public final class InputStreams {
    private final StepSource source = new StepSource();
    private final DataStream<Step> steps;
    private final List<RunSetup.TimedInput<?>> inputs = new ArrayList<>();
    private final List<DataStream<?>> streams = new ArrayList<>();

    public InputStreams(StreamExecutionEnvironment env) {
        steps = env.fromSource(source, WatermarkStrategy.noWatermarks(), "Read the inputs")
                .setParallelism(1);
    }

    public StreamExecutionEnvironment environment() {
        return steps.getExecutionEnvironment();
    }

    public <T> DataStream<T> add(Origin<T> origin, WatermarkStrategy<T> watermarks) {
        DataStream<T> rows =
                chain(steps, origin.input().plural(), origin.input().type(), new Pick<>(inputs.size()));
        inputs.add(new RunSetup.TimedInput<>(origin, watermarks));
        streams.add(rows);
        return rows;
    }

    public List<RunSetup.TimedInput<?>> inputs() {
        return inputs;
    }

    public List<DataStream<?>> streams() {
        return streams;
    }

    /** Completes the source, and returns its {@link Report}s. */
    public DataStream<byte[]> start(RunSetup setup) {
        source.setup = setup;
        if (setup.pace().isStepwise()) {
            // The sink puts up to two batches of results into each checkpoint, where Flink allows it 5 MB.
            Map<String, String> settings =
                    Map.of("execution.checkpointing.interval", "10 ms", "collect-sink.batch-size.max", "2 mb");
            environment().configure(Configuration.fromMap(settings));
        }
        return chain(steps, "reports", PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO, new Pick<>(Step.REPORTS));
    }

    /** Adds an operator with one subtask, which runs in the thread of the one before it where it can. */
    public static <I, O> DataStream<O> chain(
            DataStream<I> input, String name, TypeInformation<O> type, OneInputStreamOperator<I, O> operator) {
        SingleOutputStreamOperator<O> output =
                input.transform(name, type, operator).setParallelism(1);
        // Flink 2 chains operators by default; 1.20 has to be told.
        ((PhysicalTransformation<?>) output.getTransformation()).setChainingStrategy(ChainingStrategy.ALWAYS);
        return output;
    }

    /** The Flink source around a {@link Merger}. It needs no splits, and leaves them to a stock source. */
    private static final class StepSource extends DataGeneratorSource<Step> {
        private static final long serialVersionUID = 1L;

        /** Known only when the whole job has been built, which is still before Flink copies the source. */
        private @Nullable RunSetup setup;

        StepSource() {
            super(never -> new Step(0, null, 0, false), 1, new Step.Type());
        }

        @Override
        public Boundedness getBoundedness() {
            return Boundedness.CONTINUOUS_UNBOUNDED;
        }

        @Override
        public Merger createReader(SourceReaderContext context) {
            return new Merger(requireNonNull(setup));
        }

        @Override
        public SplitEnumerator<NumberSequenceSplit, Collection<NumberSequenceSplit>> restoreEnumerator(
                SplitEnumeratorContext<NumberSequenceSplit> context, Collection<NumberSequenceSplit> checkpoint) {
            throw new UnsupportedOperationException("A lesson's input cannot be resumed; run it again");
        }
    }

    /** Picks one input's rows and watermarks out of the steps. */
    private static final class Pick<T> extends AbstractStreamOperator<T> implements OneInputStreamOperator<Step, T> {
        private static final long serialVersionUID = 1L;

        private final int input;
        private long watermark = Long.MIN_VALUE;
        private boolean idle;

        Pick(int input) {
            this.input = input;
        }

        @Override
        @SuppressWarnings("unchecked") // This input's steps hold this input's rows.
        public void processElement(StreamRecord<Step> record) {
            Step step = record.getValue();
            if (step.input() != input) {
                return;
            }
            if (idle != step.idle()) {
                idle = step.idle();
                output.emitWatermarkStatus(idle ? WatermarkStatus.IDLE : WatermarkStatus.ACTIVE);
            }
            if (step.row() != null) {
                output.collect(new StreamRecord<>((T) step.row(), step.time()));
            } else if (step.time() > watermark) {
                watermark = step.time();
                output.emitWatermark(new Watermark(watermark));
            }
        }

        /** Ignores the source's own final watermark, which would end an input that is meant to stay open. */
        @Override
        public void processWatermark(Watermark mark) {}
    }
}
