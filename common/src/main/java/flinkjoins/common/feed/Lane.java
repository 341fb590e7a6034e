package flinkjoins.common.feed;

import static java.util.Objects.requireNonNull;

import flinkjoins.common.model.Event;
import flinkjoins.common.rule.Side;
import org.apache.flink.util.clock.RelativeClock;
import org.jspecify.annotations.Nullable;

/** One side on its way to the join: its next row, its watermark, and the judgement of which rows are late. */
final class Lane<T extends Event> {

    /** Takes a row, if there is one, and the watermark that follows it. */
    interface Exit<T> {
        void emit(@Nullable T row, long time, long watermark, boolean idle);
    }

    private final Side side;
    private final Plan<?, ?> plan;
    private final long slack;
    private final Feed<T> feed;
    private final Watermarks watermarks;
    private final Witness witness;
    private final Exit<T> exit;
    private @Nullable T head;
    private boolean ended;
    private long rows;
    private long lastArrival = Long.MIN_VALUE;
    private boolean gaveTimes;
    private long published = Long.MIN_VALUE;
    private boolean publishedIdle;

    Lane(Side side, Plan<?, ?> plan, Feed<T> feed, RelativeClock clock, Witness witness, Exit<T> exit) {
        this.side = side;
        this.plan = plan;
        this.slack = plan.slack();
        this.feed = feed;
        this.watermarks = new Watermarks(plan.watermarks(side), clock);
        this.witness = witness;
        this.exit = exit;
    }

    /** The next row, which stays next until {@link #send} is called. */
    @Nullable
    T peek() {
        if (head == null && !ended) {
            head = feed.next();
            ended = head == null && feed.hasEnded();
            if (ended && !plan.scripted()) {
                watermarks.advanceTo(Long.MAX_VALUE);
                publish();
                tell(false);
            }
        }
        return head;
    }

    boolean isDue() {
        return head != null && feed.isDue(head);
    }

    /** Sends the next row on to the join, unless it is late. */
    void send() {
        T row = requireNonNull(head);
        head = null;
        rows++;
        lastArrival = row.arrival().toEpochMilli();
        gaveTimes |= !feed.wasStamped();
        long time = watermarks.timeOf(row);
        boolean late = !plan.scripted() && plan.rule().isLate(time, watermarks.current());
        witness.arrived(side, row, time, late, watermarks.current());
        watermarks.see(row, time);
        if (!late) {
            publishedIdle = false;
            exit.emit(row, time, published, false);
        }
        if (witness.follows(row)) {
            tell(false);
        }
    }

    /** A side that is known to be waiting with a later row can already show that its time has come this far. */
    void catchUp(long time) {
        if (head != null) {
            watermarks.see(head, Math.min(time, watermarks.timeOf(head)));
        }
    }

    /** Rows stamped on arrival are never out of order, so the delay applies only to a side that has given times. */
    void followClock(Event stampedRow, long now) {
        if (gaveTimes) {
            watermarks.see(stampedRow, now);
        } else {
            watermarks.advanceTo(now - 1);
        }
    }

    /** Gives the strategy its chance to find the side idle. */
    void askStrategy() {
        watermarks.ask();
    }

    void publish() {
        if (forFlink() != published || watermarks.isIdle() != publishedIdle) {
            published = forFlink();
            publishedIdle = watermarks.isIdle();
            exit.emit(null, 0, published, publishedIdle);
        }
    }

    void tell(boolean quiet) {
        witness.watermarked(side, forFlink(), watermarks.isIdle(), quiet && !watermarks.isIdle());
    }

    private long forFlink() {
        long own = watermarks.current();
        return own == Long.MIN_VALUE || own == Long.MAX_VALUE ? own : own - slack;
    }

    boolean wasStamped() {
        return feed.wasStamped();
    }

    boolean hasEnded() {
        return ended;
    }

    long rows() {
        return rows;
    }

    long lastArrival() {
        return lastArrival;
    }
}
