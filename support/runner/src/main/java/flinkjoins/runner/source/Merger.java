package flinkjoins.runner.source;

import flinkjoins.rows.BadInputException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.apache.flink.util.IOUtils;
import org.apache.flink.util.clock.ManualClock;
import org.jspecify.annotations.Nullable;

/**
 * Reads all inputs in one thread, the earliest row first. That keeps them level in event time, so that none piles up in
 * the join's state, and gives every run the same order of arrival.
 */
final class Merger {
    /** A watermark costs as much as a row, so when nobody is watching, there is one for this many rows. */
    private static final int ROWS_PER_WATERMARK = 16;

    /** A small file's watermarks come from the rows that have been sent alone, so that its story is easy to follow. */
    private static final int ROWS_PER_CATCH_UP = 1_024;

    private static final int ROWS_PER_COUNT = 65_536;
    private static final long TICK_MILLIS = 100;
    private static final Duration QUIET_AFTER_LAST_STEP = Duration.ofHours(1);

    private final Pace pace;
    private final Queue<Step> steps;
    private final ExplainSampler sampler;
    private final ManualClock clock = new ManualClock(1);
    private final List<InputReader<?>> readers = new ArrayList<>();

    private Report.@Nullable Counts counted;
    private long rows;
    private long now = Long.MIN_VALUE;
    private long lastTick;
    private boolean anyStamped;
    private boolean ended;

    Merger(RunSetup setup, Queue<Step> steps) throws IOException {
        this.pace = setup.pace();
        this.steps = steps;
        sampler = new ExplainSampler(setup, report -> steps.add(Step.of(report)));
        try {
            for (RunSetup.TimedInput<?> stream : setup.streams()) {
                readers.add(new InputReader<>(readers.size(), stream, setup, clock, sampler, steps::add));
            }
        } catch (IOException | BadInputException e) {
            close();
            throw e;
        }
    }

    /** Adds the steps of the next row, or of the time that has passed without one. Returns whether there was a row. */
    boolean advance() {
        InputReader<?> first = null;
        for (InputReader<?> reader : readers) {
            if (reader.hasRow() && (first == null || overtakes(reader, first))) {
                first = reader;
            }
        }
        if (first != null && first.isDue()) {
            send(first);
            return true;
        } else if (readers.stream().allMatch(InputReader::hasEnded)) {
            end();
        } else if (System.currentTimeMillis() - lastTick >= TICK_MILLIS) {
            tick();
        }
        return false;
    }

    boolean hasEnded() {
        return ended;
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
        if (reader.nextIsFollowed()) {
            readers.forEach(each -> each.tell(true));
        }
        long time = reader.send();
        anyStamped |= reader.wasStamped();
        if (!pace.isStepwise() && (pace.isPrompt() || rows % ROWS_PER_CATCH_UP == 0)) {
            readers.forEach(other -> other.catchUp(time));
        }
        if (pace.isPrompt() || rows % ROWS_PER_WATERMARK == 0) {
            // The strategy starts to time an input's silence on being asked a second time.
            reader.askStrategy();
            readers.forEach(InputReader::publish);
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
                    reader.askStrategy();
                    reader.tell(true);
                    reader.publish();
                });
    }

    private void end() {
        if (pace.isStepwise()) {
            passTime(now + QUIET_AFTER_LAST_STEP.toMillis());
        }
        sampler.end();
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

    void close() {
        readers.forEach(IOUtils::closeQuietly);
    }
}
