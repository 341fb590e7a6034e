package flinkjoins.common.feed;

import flinkjoins.common.model.Event;
import flinkjoins.common.rule.Side;
import flinkjoins.rows.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.apache.flink.util.clock.ManualClock;
import org.jspecify.annotations.Nullable;

/**
 * Reads both sides in one thread, the earlier row first. That keeps them level in event time, so that neither piles up
 * in the join's state, and gives every run the same order of arrival.
 */
final class Merger<L extends Event, R extends Event> implements AutoCloseable {
    /** A watermark costs as much as a row, so when nobody is watching, there is one for this many rows. */
    private static final int ROWS_PER_WATERMARK = 16;
    /** A small file's watermarks come from the rows that have been sent alone, so that its story is easy to follow. */
    private static final int ROWS_PER_CATCH_UP = 1_024;

    private static final int ROWS_PER_COUNT = 65_536;
    private static final long TICK_MILLIS = 100;
    private static final Duration QUIET_AFTER_SCRIPT = Duration.ofHours(1);

    private final Plan<L, R> plan;
    private final Queue<Step<L, R>> steps;
    private final boolean watched;
    private final Witness witness;
    private final ManualClock clock = new ManualClock(1);
    private final Feed<L> leftFeed;
    private final Feed<R> rightFeed;
    private final Lane<L> left;
    private final Lane<R> right;
    private Report.Counts counted = new Report.Counts(0, 0, 0);
    private long bad;
    private long now = Long.MIN_VALUE;
    private long lastTick;
    private @Nullable Event stampedRow;
    private boolean ended;

    Merger(Plan<L, R> plan, Queue<Step<L, R>> steps) throws IOException {
        this.plan = plan;
        this.steps = steps;
        watched = plan.isLive() || plan.scripted();
        witness = new Witness(plan, this::report);
        leftFeed = plan.left().open(this::report, () -> bad++);
        try {
            rightFeed = plan.right().open(this::report, () -> bad++);
        } catch (IOException | BadInputException e) {
            leftFeed.close();
            throw e;
        }
        left = new Lane<>(
                Side.LEFT,
                plan,
                leftFeed,
                clock,
                witness,
                (row, time, watermark, idle) ->
                        steps.add(new Step<>(Side.LEFT, row, null, time, watermark, idle, null)));
        right = new Lane<>(
                Side.RIGHT,
                plan,
                rightFeed,
                clock,
                witness,
                (row, time, watermark, idle) ->
                        steps.add(new Step<>(Side.RIGHT, null, row, time, watermark, idle, null)));
    }

    /** Adds the steps of the next row, or of the time that has passed without one. Returns whether there was a row. */
    boolean advance() {
        L nextLeft = left.peek();
        R nextRight = right.peek();
        Event row = nextRight == null || (nextLeft != null && goesFirst(nextLeft, nextRight)) ? nextLeft : nextRight;
        Lane<?> lane = nextLeft != null && nextLeft.equals(row) ? left : right;
        if (row != null && lane.isDue()) {
            send(lane, row);
            return true;
        } else if (left.hasEnded() && right.hasEnded()) {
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
    private boolean goesFirst(L nextLeft, R nextRight) {
        boolean leftTyped = plan.left() instanceof SocketInput;
        return leftTyped != (plan.right() instanceof SocketInput)
                ? leftTyped
                : !nextLeft.arrival().isAfter(nextRight.arrival());
    }

    private void send(Lane<?> lane, Event row) {
        long rows = left.rows() + right.rows() + 1;
        if (plan.scripted() && !plan.isTyped()) {
            passTime(row.arrival().toEpochMilli());
        }
        if (witness.follows(row)) {
            tellWatermarks();
        }
        lane.send();
        if (lane.wasStamped()) {
            stampedRow = row;
        }
        if (!plan.scripted() && (watched || rows % ROWS_PER_CATCH_UP == 0)) {
            (lane.equals(left) ? right : left).catchUp(row.time().toEpochMilli());
        }
        if (watched || rows % ROWS_PER_WATERMARK == 0) {
            // The strategy starts to time a side's silence on being asked a second time.
            lane.askStrategy();
            left.publish();
            right.publish();
        }
        if (rows % ROWS_PER_COUNT == 0) {
            count();
        }
    }

    private void tick() {
        lastTick = System.currentTimeMillis();
        // A script's watermarks are its strategy's alone, and its clock is the wall's only while someone is typing.
        if (stampedRow != null && !plan.scripted()) {
            left.followClock(stampedRow, lastTick);
            right.followClock(stampedRow, lastTick);
        }
        if (!plan.scripted() || plan.isTyped()) {
            passTime(lastTick);
        }
        count();
    }

    /** Moves the clock that idleness is timed by. The side that has been quiet for longer is asked first. */
    private void passTime(long time) {
        if (now != Long.MIN_VALUE && time > now) {
            clock.advanceTime(Math.min(time - now, QUIET_AFTER_SCRIPT.toMillis()), TimeUnit.MILLISECONDS);
        }
        now = Math.max(now, time);
        for (Lane<?> lane : left.lastArrival() <= right.lastArrival() ? List.of(left, right) : List.of(right, left)) {
            lane.askStrategy();
            lane.tell(true);
            lane.publish();
        }
    }

    private void tellWatermarks() {
        left.tell(true);
        right.tell(true);
    }

    private void end() {
        if (plan.scripted()) {
            passTime(now + QUIET_AFTER_SCRIPT.toMillis());
        }
        witness.end();
        count();
        ended = true;
    }

    private void count() {
        Report.Counts counts = new Report.Counts(left.rows(), right.rows(), bad);
        if (!counts.equals(counted)) {
            counted = counts;
            report(counts);
        }
    }

    private void report(Report report) {
        try {
            steps.add(new Step<>(null, null, null, 0, 0, false, report.toBytes()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        try (rightFeed) {
            leftFeed.close();
        }
    }
}
