package flinkjoins.runner.rule;

import flinkjoins.rows.BadInputException;
import flinkjoins.rows.CutTimes;
import flinkjoins.rows.Durations;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.apache.flink.streaming.api.windowing.assigners.MergingWindowAssigner;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

/** Two rows must share a window. The windows are found by asking Flink's own assigner. */
public final class WindowRule extends JoinRule {
    private static final long serialVersionUID = 1L;

    /** Processing-time windows fire on a timer, which a watermark that follows the clock must not overtake. */
    private static final long TIMER_MARGIN = 500;

    private final WindowAssigner<Object, TimeWindow> assigner;
    private final long size;
    private final long slide;
    private final long lateness;

    /** Takes the windows, and their allowed lateness in milliseconds. */
    public WindowRule(WindowAssigner<Object, TimeWindow> assigner, long lateness) {
        super(
                "join in ",
                assigner instanceof MergingWindowAssigner ? "sessions" : "windows",
                "The join holds a row until the watermark passes the end of the row's last window"
                        + (lateness == 0 ? "." : ", plus the allowed lateness."));
        this.lateness = lateness;
        this.assigner = assigner;
        List<Span> first = windowsAt(0);
        long last = first.getLast().from();
        this.size = first.getFirst().to() + 1 - first.getFirst().from();
        this.slide = windowsAt(last + size).stream()
                        .mapToLong(Span::from)
                        .filter(from -> from > last)
                        .min()
                        .orElseThrow()
                - last;
    }

    /** A window's length, or a session's gap. */
    public Duration size() {
        return Duration.ofMillis(size);
    }

    public Duration slide() {
        return Duration.ofMillis(slide);
    }

    /** The offset that puts Flink's own windows where these are at the given time. */
    public Duration offsetAt(long time) {
        long start = Math.floorMod(windowsAt(time).getFirst().from(), slide);
        return Duration.ofMillis(start > slide / 2 ? start - slide : start);
    }

    /** What the story calls one of this row's windows. */
    public String nameOfWindow(TracedRow row) {
        return hasSessions() ? "session of key " + BadInputException.printable(row.key()) : "window";
    }

    /** The word for what a window does when the watermark reaches its end. */
    public String atWindowEnd() {
        return lateness == 0 ? "closes" : "fires";
    }

    boolean isTumbling() {
        return !hasSessions() && slide == size;
    }

    public boolean hasSessions() {
        return assigner instanceof MergingWindowAssigner;
    }

    @Override
    public String describe() {
        String windows = hasSessions()
                ? "sessions with a gap of "
                : isTumbling() ? "tumbling windows of " : "sliding windows of ";
        return super.describe()
                + windows
                + Durations.format(size)
                + (slide == size ? "" : " every " + Durations.format(slide))
                + (lateness == 0 ? "" : " that allow " + Durations.format(lateness) + " of lateness")
                + (assigner.isEventTime() ? "" : ", in processing time");
    }

    @Override
    public long deadline(TracedRow row, KeyTimes times) {
        return super.deadline(row, times) + lateness;
    }

    @Override
    public boolean waitsForWatermark(boolean pair) {
        return true;
    }

    @Override
    public boolean isShaded(TracedRow row) {
        return true;
    }

    @Override
    public List<Span> reach(TracedRow row, KeyTimes times) {
        if (hasSessions()) {
            Span run = times.run(row.time(), size);
            return List.of(new Span(run.from(), run.to() + size - 1));
        }
        return windowsAt(row.time());
    }

    @Override
    public Reason whyApart(TracedRow row, TracedRow nearest) {
        if (hasSessions()) {
            return Reason.apart(
                    "in another session", row, nearest, "in another session, as the gap is " + Durations.format(size));
        }
        boolean later = nearest.time() > row.time();
        List<Span> first = windowsAt(Math.min(row.time(), nearest.time()));
        Span second = windowsAt(Math.max(row.time(), nearest.time())).getFirst();
        boolean adjacent = second.from() <= first.getLast().to() + 1;
        String which = adjacent ? (later ? "the next" : "the previous") : (later ? "a later" : "an earlier");
        return Reason.apart("in another window", row, nearest, "and fell into " + which + " window");
    }

    @Override
    public boolean isLate(long time, long watermark) {
        return assigner.isEventTime()
                && time <= watermark
                && windowsAt(time).stream().allMatch(window -> window.to() + lateness <= watermark);
    }

    @Override
    public long slack(List<Long> overdue) {
        boolean stragglers = overdue.stream().anyMatch(millis -> millis > 0);
        if (!assigner.isEventTime()) {
            return TIMER_MARGIN;
        } else if (hasSessions()) {
            // Even a punctual row may still join a session that ends exactly at its time.
            return stragglers ? size : 1;
        }
        // A straggler's earlier windows must wait for it. Twice the size allows for a local day of 25 hours.
        return stragglers && !isTumbling() ? 2 * size : 0;
    }

    @Override
    public void checkCutTimes(CutTimes.Keyed<?> left, CutTimes.Keyed<?> right) {
        if (hasSessions() && assigner.isEventTime()) {
            for (CutTimes.Keyed<?> from : List.of(left, right)) {
                for (CutTimes.Keyed<?> to : List.of(left, right)) {
                    CutTimes.checkEdges(from, to, List.of(new CutTimes.Edge(size, true)));
                }
            }
        }
    }

    private List<Span> windowsAt(long time) {
        WindowAssigner.WindowAssignerContext clock = new WindowAssigner.WindowAssignerContext() {
            @Override
            public long getCurrentProcessingTime() {
                return time;
            }
        };
        return assigner.assignWindows(time, time, clock).stream()
                .map(window -> new Span(window.getStart(), window.maxTimestamp()))
                .sorted(Comparator.comparingLong(Span::from))
                .toList();
    }
}
