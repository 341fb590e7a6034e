package flinkjoins.runner.source;

import static java.util.Objects.requireNonNull;

import flinkjoins.runner.input.Feed;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.rule.TracedRow;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.function.ToLongFunction;
import org.apache.flink.util.clock.RelativeClock;
import org.jspecify.annotations.Nullable;

/** One input on its way to the join: its next row, whether that is late, and what an explanation needs of it. */
final class InputReader<T> {
    private record Edge(String key, boolean before) {}

    private final int position;
    private final RunSetup setup;
    private final LessonInput<T> input;
    private final ToLongFunction<T> timestamps;
    private final Queue<Step> steps;

    /** For each key in focus, the rows just outside the time range: one of them may be a row's nearest partner. */
    private final Map<Edge, Report.Arrived> neighbours = new LinkedHashMap<>();

    final Feed<T> feed;
    final InputWatermarks<T> watermarks;
    final boolean isTyped;

    private @Nullable T head;
    private @Nullable T last;
    private boolean gaveTimes;
    long rows;
    long badRows;

    InputReader(
            int position,
            RunSetup.TimedInput<T> stream,
            RunSetup setup,
            Instant start,
            RelativeClock clock,
            Queue<Step> steps) {
        this.position = position;
        this.setup = setup;
        this.input = stream.origin().input();
        this.timestamps = stream.timestamps();
        this.steps = steps;
        this.watermarks = new InputWatermarks<>(position, stream.watermarks(), setup, clock, steps);
        this.isTyped = stream.origin().isTyped();
        this.feed = stream.origin().open(start, text -> steps.add(Step.of(new Report.Message(text))), () -> badRows++);
    }

    /** Whether there is a next row. It stays next until {@link #send} is called. */
    boolean hasRow() {
        if (head == null && !feed.hasEnded()) {
            head = feed.next();
            if (feed.hasEnded() && (!setup.staysOpen() || input.isBounded())) {
                watermarks.advanceTo(Long.MAX_VALUE);
                watermarks.tell(false);
                watermarks.publish();
            }
        }
        return head != null;
    }

    boolean isDue() {
        return feed.isDue(requireNonNull(head));
    }

    long nextArrival() {
        return input.arrivalOf(requireNonNull(head));
    }

    long lastArrival() {
        return last == null ? Long.MIN_VALUE : input.arrivalOf(last);
    }

    /** Whether the next row is reported whatever becomes of it. */
    boolean isFollowed() {
        Focus focus = setup.focus();
        T row = requireNonNull(head);
        return setup.pace().isStepwise() || (focus != null && focus.contains(input.keyOf(row), input.timeOf(row)));
    }

    /** Sends the next row on to the join, unless it is dropped for being late. Returns its timestamp. */
    long send(boolean followed) {
        T row = requireNonNull(head);
        head = null;
        last = row;
        rows++;
        gaveTimes |= !feed.wasStamped();
        long time = timestamps.applyAsLong(row);
        boolean late = !setup.pace().isStepwise() && setup.rule().isLate(time, watermarks.current());
        report(row, time, late, followed);
        watermarks.see(row, time);
        if (!late || !setup.rule().dropsLateRows(position)) {
            watermarks.publish(row, time);
        }
        if (followed) {
            watermarks.tell(false);
        }
        return time;
    }

    /** Reports no more than an explanation needs, so that a narrow focus stays cheap on a large file. */
    private void report(T row, long time, boolean late, boolean followed) {
        Focus focus = setup.focus();
        if (late || followed || (focus != null && focus.hasKey(input.keyOf(row)) && !setup.isAllFiles())) {
            steps.add(Step.of(arrival(row, time, late)));
        } else if (focus != null && setup.keysInFocus().contains(input.keyOf(row))) {
            Edge edge = new Edge(input.keyOf(row), time < focus.from());
            Report.Arrived known = neighbours.get(edge);
            if (known == null || edge.before() == (time >= known.row().time())) {
                neighbours.put(edge, arrival(row, time, false));
            }
        }
    }

    private Report.Arrived arrival(T row, long time, boolean late) {
        TracedRow traced = new TracedRow(position, input.keyOf(row), time, input.labelOf(row));
        return new Report.Arrived(traced, late, watermarks.current());
    }

    void reportNeighbours() {
        neighbours.values().forEach(arrived -> steps.add(Step.of(arrived)));
    }

    /** An input that is known to be waiting with a later row can already show that its time has come this far. */
    void catchUp(long time) {
        if (head != null) {
            watermarks.see(head, Math.min(time, timestamps.applyAsLong(head)));
        }
    }

    /** Rows stamped on arrival are never out of order, so the delay applies only to an input that has given times. */
    void followClock(long now) {
        if (gaveTimes) {
            watermarks.see(requireNonNull(last), now);
        } else {
            watermarks.advanceTo(now - 1);
        }
    }
}
