package flinkjoins.runner.source;

import static java.util.Objects.requireNonNull;

import flinkjoins.runner.input.Feed;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.input.SocketOrigin;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.apache.flink.util.clock.RelativeClock;
import org.jspecify.annotations.Nullable;

/** One input on its way to the join: its next row, its watermark, and the judgement of which rows are late. */
final class InputReader<T> implements AutoCloseable {
    private final int position;
    private final RunSetup setup;
    private final LessonInput<T> input;
    private final ToLongFunction<T> timestamps;
    private final long slack;
    private final Feed<T> feed;
    private final WatermarkDriver<T> watermarks;
    private final ExplainSampler sampler;
    private final Consumer<Step> steps;
    final boolean isTyped;

    private @Nullable T head;
    private @Nullable T last;
    private boolean ended;
    private boolean gaveTimes;
    private long published = Long.MIN_VALUE;
    private boolean publishedIdle;
    long rows;
    long badRows;

    InputReader(
            int position,
            RunSetup.TimedInput<T> stream,
            RunSetup setup,
            RelativeClock clock,
            ExplainSampler sampler,
            Consumer<Step> steps)
            throws IOException {
        this.position = position;
        this.setup = setup;
        this.input = stream.origin().input();
        this.timestamps = stream.timestamps();
        this.slack = setup.slack();
        this.watermarks = new WatermarkDriver<>(stream.watermarks(), clock);
        this.sampler = sampler;
        this.steps = steps;
        this.isTyped = stream.origin() instanceof SocketOrigin;
        this.feed = stream.origin().open(text -> steps.accept(Step.of(new Report.Message(text))), () -> badRows++);
    }

    /** Whether there is a next row. It stays next until {@link #send} is called. */
    boolean hasRow() {
        if (head == null && !ended) {
            head = feed.next();
            ended = head == null && feed.hasEnded();
            if (ended && (!setup.staysOpen() || input.isBounded())) {
                watermarks.advanceTo(Long.MAX_VALUE);
                tell(false);
                publish();
            }
        }
        return head != null;
    }

    boolean isDue() {
        return head != null && feed.isDue(head);
    }

    long nextArrival() {
        return input.arrivalOf(requireNonNull(head));
    }

    long lastArrival() {
        return last == null ? Long.MIN_VALUE : input.arrivalOf(last);
    }

    boolean nextIsFollowed() {
        return sampler.follows(input, requireNonNull(head));
    }

    /** Sends the next row on to the join, unless it is dropped for being late. Returns its timestamp. */
    long send() {
        T row = requireNonNull(head);
        head = null;
        last = row;
        rows++;
        gaveTimes |= !feed.wasStamped();
        long time = timestamps.applyAsLong(row);
        boolean late = !setup.pace().isStepwise() && setup.rule().isLate(time, watermarks.current());
        sampler.arrived(position, input, row, time, late, watermarks.current());
        watermarks.see(row, time);
        if (!late || !setup.rule().dropsLateRows(position)) {
            publishedIdle = false;
            steps.accept(new Step(position, row, time, false));
        }
        if (sampler.follows(input, row)) {
            tell(false);
        }
        return time;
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

    /** Gives the strategy its chance to find the input idle. */
    void askStrategy() {
        watermarks.ask();
    }

    void publish() {
        if (forFlink() != published || watermarks.isIdle() != publishedIdle) {
            published = forFlink();
            publishedIdle = watermarks.isIdle();
            steps.accept(new Step(position, null, published, publishedIdle));
        }
    }

    void tell(boolean quiet) {
        sampler.watermarked(position, forFlink(), watermarks.isIdle(), quiet && !watermarks.isIdle());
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

    @Override
    public void close() throws IOException {
        feed.close();
    }
}
