package flinkjoins.runner.source;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource.NumberSequenceSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.util.clock.ManualClock;
import org.jspecify.annotations.Nullable;

/**
 * Reads all inputs in one thread, the earliest row first. That keeps them level in event time, so that none piles up in
 * the join's state, and gives every run the same order of arrival.
 *
 * <p>In a step-by-step run, it waits for a checkpoint after each step. Every operator finishes what came before the
 * checkpoint's barrier, on all its inputs, before it takes what comes after, so no two steps can race.
 */
final class Merger implements SourceReader<Step, NumberSequenceSplit> {
    /** A watermark costs as much as a row, so when nobody is watching, there is one for this many rows. */
    private static final int ROWS_PER_WATERMARK = 16;

    /** A small file's watermarks come from the rows that have been sent alone, so that its story is easy to follow. */
    private static final int ROWS_PER_CATCH_UP = 1_024;

    private static final int ROWS_PER_COUNT = 65_536;
    private static final long POLL_MILLIS = 5;
    private static final long TICK_MILLIS = 100;
    private static final Duration QUIET_AFTER_LAST_STEP = Duration.ofHours(1);

    private final RunSetup setup;
    private final Pace pace;
    private final Queue<Step> steps = new ArrayDeque<>();
    private final ManualClock clock = new ManualClock(1);
    private final List<InputReader<?>> readers = new ArrayList<>();

    private Report.@Nullable Counts counted;
    private long rows;
    private long now = Long.MIN_VALUE;
    private long lastTick;
    private boolean anyStamped;
    private boolean ended;
    private boolean awaitsBarrier;

    Merger(RunSetup setup) {
        this.setup = setup;
        this.pace = setup.pace();
    }

    @Override
    public void start() {
        Instant start = Instant.now();
        for (RunSetup.TimedInput<?> stream : setup.streams()) {
            readers.add(new InputReader<>(readers.size(), stream, setup, start, clock, steps));
        }
    }

    @Override
    public InputStatus pollNext(ReaderOutput<Step> output) {
        if (awaitsBarrier) {
            return InputStatus.NOTHING_AVAILABLE;
        } else if (steps.isEmpty() && ended) {
            return InputStatus.END_OF_INPUT;
        } else if (steps.isEmpty() && !advance() && steps.isEmpty()) {
            return InputStatus.NOTHING_AVAILABLE;
        }
        while (!steps.isEmpty() && !awaitsBarrier) {
            Step step = steps.remove();
            output.collect(step);
            // Reports share one route, and so keep their order without a barrier.
            awaitsBarrier = pace.isStepwise()
                    && !(step.isReport() && !steps.isEmpty() && steps.element().isReport());
        }
        return InputStatus.MORE_AVAILABLE;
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

    /** Adds the steps of the next row, or of the time that has passed without one. Returns whether there was a row. */
    private boolean advance() {
        InputReader<?> first = null;
        for (InputReader<?> reader : readers) {
            if (reader.hasRow() && (first == null || overtakes(reader, first))) {
                first = reader;
            }
        }
        if (first != null && first.isDue()) {
            send(first);
            return true;
        } else if (readers.stream().allMatch(reader -> reader.feed.hasEnded())) {
            end();
        } else if (System.currentTimeMillis() - lastTick >= TICK_MILLIS) {
            tick();
        }
        return false;
    }

    /** A typed row does not wait for a file or a generator. */
    private static boolean overtakes(InputReader<?> reader, InputReader<?> other) {
        return reader.isTyped != other.isTyped ? reader.isTyped : reader.nextArrival() < other.nextArrival();
    }

    private void send(InputReader<?> reader) {
        rows++;
        if (!pace.followsWallClock()) {
            passTime(reader.nextArrival());
        }
        boolean followed = reader.isFollowed();
        if (followed) {
            readers.forEach(each -> each.watermarks.tell(true));
        }
        long time = reader.send(followed);
        anyStamped |= reader.feed.wasStamped();
        if (!pace.isStepwise() && (pace.isPrompt() || rows % ROWS_PER_CATCH_UP == 0)) {
            readers.forEach(other -> other.catchUp(time));
        }
        if (pace.isPrompt() || rows % ROWS_PER_WATERMARK == 0) {
            // The strategy starts to time an input's silence on being asked a second time.
            reader.watermarks.ask();
            readers.forEach(each -> each.watermarks.publish());
        }
        if (rows % ROWS_PER_COUNT == 0) {
            count();
        }
    }

    private void tick() {
        lastTick = System.currentTimeMillis();
        // In a step-by-step run, the watermarks are the strategy's alone.
        if (anyStamped && !pace.isStepwise()) {
            readers.forEach(reader -> reader.followClock(lastTick));
        }
        if (pace.followsWallClock()) {
            passTime(lastTick);
        }
        count();
    }

    /** Moves the clock that idleness is timed by. The input that has been quiet for longest is asked first. */
    private void passTime(long time) {
        if (now != Long.MIN_VALUE && time > now) {
            clock.advanceTime(Math.min(time - now, QUIET_AFTER_LAST_STEP.toMillis()), TimeUnit.MILLISECONDS);
        }
        now = Math.max(now, time);
        readers.stream()
                .sorted(Comparator.comparingLong(InputReader::lastArrival))
                .forEachOrdered(reader -> {
                    reader.watermarks.ask();
                    reader.watermarks.tell(true);
                    reader.watermarks.publish();
                });
    }

    private void end() {
        if (pace.isStepwise()) {
            passTime(now + QUIET_AFTER_LAST_STEP.toMillis());
        }
        readers.forEach(InputReader::reportNeighbours);
        count();
        ended = true;
    }

    private void count() {
        Report.Counts counts = new Report.Counts(
                readers.stream().map(reader -> reader.rows).toList(),
                readers.stream().mapToLong(reader -> reader.badRows).sum());
        if (!counts.equals(counted)) {
            counted = counts;
            steps.add(Step.of(counts));
        }
    }

    @Override
    public void addSplits(List<NumberSequenceSplit> splits) {}

    @Override
    public void notifyNoMoreSplits() {}

    @Override
    public void close() {
        readers.forEach(reader -> reader.feed.close());
    }
}
