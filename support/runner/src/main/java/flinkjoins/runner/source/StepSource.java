package flinkjoins.runner.source;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource.NumberSequenceSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.jspecify.annotations.Nullable;

/** The Flink source around a {@link Merger}. It needs no splits, and borrows a stock source's split handling. */
final class StepSource implements Source<Step, NumberSequenceSplit, Collection<NumberSequenceSplit>> {
    private static final long serialVersionUID = 1L;

    private final NumberSequenceSource splits = new NumberSequenceSource(0, 0);
    /** Known only when the whole job has been built, which is still before Flink copies the source. */
    @Nullable
    RunSetup setup;

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public SourceReader<Step, NumberSequenceSplit> createReader(SourceReaderContext context) throws IOException {
        return new StepReader(requireNonNull(setup));
    }

    @Override
    public SplitEnumerator<NumberSequenceSplit, Collection<NumberSequenceSplit>> createEnumerator(
            SplitEnumeratorContext<NumberSequenceSplit> context) {
        return splits.createEnumerator(context);
    }

    @Override
    public SplitEnumerator<NumberSequenceSplit, Collection<NumberSequenceSplit>> restoreEnumerator(
            SplitEnumeratorContext<NumberSequenceSplit> context, Collection<NumberSequenceSplit> checkpoint) {
        throw new UnsupportedOperationException("A lesson's input cannot be resumed; run it again");
    }

    @Override
    public SimpleVersionedSerializer<NumberSequenceSplit> getSplitSerializer() {
        return splits.getSplitSerializer();
    }

    @Override
    public SimpleVersionedSerializer<Collection<NumberSequenceSplit>> getEnumeratorCheckpointSerializer() {
        return splits.getEnumeratorCheckpointSerializer();
    }

    /**
     * In a step-by-step run, it waits for a checkpoint after each step. Every operator finishes what came before the
     * checkpoint's barrier, on all its inputs, before it takes what comes after, so no two steps can race.
     */
    private static final class StepReader implements SourceReader<Step, NumberSequenceSplit> {
        private static final long POLL_MILLIS = 5;

        private final Queue<Step> steps = new ArrayDeque<>();
        private final Merger merger;
        private final boolean stepwise;
        private boolean awaitsBarrier;

        StepReader(RunSetup setup) throws IOException {
            merger = new Merger(setup, steps);
            stepwise = setup.pace().isStepwise();
        }

        @Override
        public InputStatus pollNext(ReaderOutput<Step> output) {
            if (awaitsBarrier) {
                return InputStatus.NOTHING_AVAILABLE;
            } else if (steps.isEmpty() && merger.hasEnded()) {
                return InputStatus.END_OF_INPUT;
            } else if (steps.isEmpty() && !merger.advance() && steps.isEmpty()) {
                return InputStatus.NOTHING_AVAILABLE;
            }
            while (!steps.isEmpty() && !awaitsBarrier) {
                Step step = steps.remove();
                output.collect(step);
                // Reports share one route, and so keep their order without a barrier.
                awaitsBarrier = stepwise && !(isReport(step) && isReport(steps.peek()));
            }
            return InputStatus.MORE_AVAILABLE;
        }

        private static boolean isReport(@Nullable Step step) {
            return step != null && step.input() == Step.REPORTS;
        }

        @Override
        public CompletableFuture<Void> isAvailable() {
            return new CompletableFuture<Void>().completeOnTimeout(null, POLL_MILLIS, TimeUnit.MILLISECONDS);
        }

        @Override
        public List<NumberSequenceSplit> snapshotState(long checkpointId) {
            awaitsBarrier = false;
            return List.of();
        }

        @Override
        public void start() {}

        @Override
        public void addSplits(List<NumberSequenceSplit> splits) {}

        @Override
        public void notifyNoMoreSplits() {}

        @Override
        public void close() {
            merger.close();
        }
    }
}
