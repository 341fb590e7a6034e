package flinkjoins.runner.explain;

import static java.util.Objects.requireNonNullElse;

import flinkjoins.runner.rule.Span;
import flinkjoins.runner.rule.TracedRow;
import flinkjoins.runner.rule.WindowRule;
import flinkjoins.runner.source.Report;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;

/**
 * Tells a run line by line. Results reach it by another route than rows do, so it holds each one back until the point
 * in the story at which Flink could have emitted it.
 */
final class Story {
    static final int MOST_ROWS = 10_000;

    /** A line of the story. A heading or a note has no word, and only a result has rows. */
    record Line(String word, String text, List<TracedRow> rows) {
        @Override
        public String toString() {
            return word.isEmpty() ? text : word + " ".repeat(12 - word.length()) + text;
        }
    }

    /** Things that happen at one time are told in the order of their rank. */
    private record Entry(long time, int rank, Line line) {}

    /** A result to tell, or a row to look at again, once the watermark reaches the time. */
    private record Timer(long time, Report report) {}

    private final Trace trace;
    private final TimeFormat times;
    private final boolean stepwise;

    private final List<Long> watermarks;
    private final Set<TracedRow> arrived = new HashSet<>();
    private final Map<TracedRow, List<Report.Result>> awaitingRow = new HashMap<>();
    private final Queue<Timer> timers = new PriorityQueue<>(Comparator.comparingLong(Timer::time));
    private final Set<String> closed = new HashSet<>();
    private final List<Entry> due = new ArrayList<>();
    private final List<Line> lines = new ArrayList<>();
    private long settled = Long.MIN_VALUE;
    private boolean movedQuietly;
    private String doubt = "";

    Story(Trace trace) {
        this.trace = trace;
        this.times = trace.times;
        this.stepwise = trace.setup.pace().isStepwise();
        this.watermarks = new ArrayList<>(Collections.nCopies(trace.inputs, Long.MIN_VALUE));
    }

    /** Tells a report, which the trace must have been given already. The lines last until the next call. */
    List<Line> tell(Report report) {
        lines.clear();
        if (!trace.doubt().equals(doubt)) {
            doubt = trace.doubt();
            line("", "note: " + doubt);
        }
        switch (report) {
            case Report.Arrived row -> arrive(row);
            case Report.Watermarked watermark -> advance(watermark);
            case Report.Result result -> schedule(result);
            case Report.Settled(long watermark) -> {
                boolean moved = watermark > settled;
                settled = watermark;
                collectDue();
                if (stepwise && moved && !(movedQuietly && due.isEmpty())) {
                    line("watermark", "join: " + times.watermark(settled));
                }
            }
            default -> {}
        }
        // A step's results are followed by the watermark that caused them, and are told after it.
        if (!stepwise || report instanceof Report.Settled) {
            collectDue();
            tellDue();
        }
        return lines;
    }

    /** Tells the results that are left, and names the rows whose fate the run has left open. */
    List<Line> end() {
        lines.clear();
        awaitingRow.values().forEach(results -> results.forEach(this::addResult));
        for (Timer timer : timers) {
            if (timer.report instanceof Report.Arrived row && trace.fate(row) == Trace.Fate.WAITING) {
                addVerdict("waiting", row.row().time(), row);
            }
        }
        tellDue();
        return lines;
    }

    /** Each input's, and then the join's. */
    List<Long> watermarks() {
        List<Long> all = new ArrayList<>(watermarks);
        all.add(stepwise ? settled : Collections.min(watermarks));
        return all;
    }

    private void arrive(Report.Arrived report) {
        TracedRow row = report.row();
        if (arrived.isEmpty()) {
            line("", trace.title());
        }
        arrived.add(row);
        line(report.late() ? "late" : "arrives", report.late() ? times.late(report) : times.describe(row));
        if (!trace.isDropped(report)) {
            timers.add(new Timer(Math.min(trace.reach(row).getFirst().to(), trace.deadline(row)), report));
        }
        requireNonNullElse(awaitingRow.remove(Trace.slot(row)), List.<Report.Result>of())
                .forEach(this::schedule);
    }

    private void advance(Report.Watermarked report) {
        watermarks.set(report.input(), report.watermark());
        movedQuietly = report.quiet();
        collectDue();
        if (arrived.isEmpty() || (report.quiet() && due.isEmpty())) {
            return;
        }
        String own =
                trace.owner(report.input()) + ": " + (report.idle() ? "idle" : times.watermark(report.watermark()));
        line("watermark", stepwise ? own : own + "; join: " + times.watermark(Collections.min(watermarks)));
    }

    private void schedule(Report.Result result) {
        for (TracedRow row : result.tracedRows()) {
            if (trace.focus.contains(row) && Collections.disjoint(arrived, trace.originals(row))) {
                awaitingRow
                        .computeIfAbsent(Trace.slot(row), key -> new ArrayList<>())
                        .add(result);
                return;
            }
        }
        if (stepwise || (!result.tracedRows().isEmpty() && !trace.rule.waitsForWatermark(result.isPair()))) {
            addResult(result);
        } else {
            timers.add(new Timer(trace.rule.dueAt(result.time(), result.tracedRows()), result));
        }
    }

    private void addResult(Report.Result result) {
        if (!trace.setup.isAllFiles()) {
            trace.verify(result);
        }
        due.add(new Entry(result.time(), 1, new Line("result", result.line(), result.tracedRows())));
    }

    private void collectDue() {
        long watermark = stepwise ? settled : Math.min(settled, Collections.min(watermarks));
        while (!timers.isEmpty() && timers.element().time <= watermark) {
            Report report = timers.remove().report;
            if (report instanceof Report.Result result) {
                addResult(result);
            } else if (report instanceof Report.Arrived row) {
                review(row, watermark);
            }
        }
    }

    /** Closes the row's windows that the watermark has passed, and decides the row or sets its next timer. */
    private void review(Report.Arrived row, long watermark) {
        long deadline = trace.deadline(row.row());
        long next = deadline;
        for (Span span : trace.reach(row.row())) {
            if (span.to() > watermark) {
                next = Math.min(next, span.to());
            } else if (trace.rule instanceof WindowRule windows) {
                String name = "%s [%s, %s)"
                        .formatted(
                                windows.nameOfWindow(row.row()),
                                times.format(span.from()),
                                times.format(span.to() + 1));
                if (closed.add(name)) {
                    due.add(new Entry(span.to(), 0, new Line(windows.atWindowEnd(), name, List.of())));
                }
            }
        }
        if (deadline > watermark) {
            timers.add(new Timer(next, row));
        } else if (trace.fate(row) == Trace.Fate.ALONE) {
            addVerdict("no partner", deadline, row);
        }
    }

    private void addVerdict(String word, long time, Report.Arrived row) {
        String text = times.describe(row.row()) + trace.because(row);
        due.add(new Entry(time, 2 + row.row().input(), new Line(word, text, List.of())));
    }

    private void tellDue() {
        due.sort(Comparator.comparingLong(Entry::time)
                .thenComparingInt(Entry::rank)
                .thenComparing(entry -> entry.line().text()));
        due.forEach(entry -> lines.add(entry.line()));
        due.clear();
    }

    private void line(String word, String text) {
        lines.add(new Line(word, text, List.of()));
    }
}
