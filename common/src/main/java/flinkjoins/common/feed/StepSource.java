package flinkjoins.common.feed;

import flinkjoins.common.model.Event;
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

/** The Flink source around a {@link Merger}. It needs no splits, and borrows that half of the interface. */
final class StepSource<L extends Event, R extends Event>
        implements Source<Step<L, R>, NumberSequenceSplit, Collection<NumberSequenceSplit>> {
    private static final long serialVersionUID = 1L;

    private final NumberSequenceSource splits = new NumberSequenceSource(0, 0);
    private final Plan<L, R> plan;

    StepSource(Plan<L, R> plan) {
        this.plan = plan;
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public SourceReader<Step<L, R>, NumberSequenceSplit> createReader(SourceReaderContext context) throws IOException {
        return new StepReader<>(plan);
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
     * In a scripted run, it waits for a checkpoint after each step. Every operator finishes what came before the
     * checkpoint's barrier, on all its inputs, before it takes what comes after, so no two steps can race.
     */
    private static final class StepReader<L extends Event, R extends Event>
            implements SourceReader<Step<L, R>, NumberSequenceSplit> {
        private static final long POLL_MILLIS = 5;

        private final Queue<Step<L, R>> steps = new ArrayDeque<>();
        private final Merger<L, R> merger;
        private final boolean scripted;
        private boolean awaitsBarrier;

        StepReader(Plan<L, R> plan) throws IOException {
            merger = new Merger<>(plan, steps);
            scripted = plan.scripted();
        }

        @Override
        public InputStatus pollNext(ReaderOutput<Step<L, R>> output) {
            if (awaitsBarrier) {
                return InputStatus.NOTHING_AVAILABLE;
            } else if (steps.isEmpty() && merger.hasEnded()) {
                return InputStatus.END_OF_INPUT;
            } else if (steps.isEmpty() && !merger.advance() && steps.isEmpty()) {
                return InputStatus.NOTHING_AVAILABLE;
            }
            while (!steps.isEmpty() && !awaitsBarrier) {
                Step<L, R> step = steps.remove();
                output.collect(step);
                // Reports share one route, and so keep their order without a barrier.
                awaitsBarrier = scripted && !(isReport(step) && isReport(steps.peek()));
            }
            return InputStatus.MORE_AVAILABLE;
        }

        private static boolean isReport(@Nullable Step<?, ?> step) {
            return step != null && step.report() != null;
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
        public void close() throws IOException {
            merger.close();
        }
    }
}
