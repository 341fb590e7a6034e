package flinkjoins.runner.explain;

import static java.util.Objects.requireNonNullElse;

import flinkjoins.runner.rule.Reason;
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
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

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

    /**
     * What one report adds to the story, which may be nothing.
     *
     * @param report null at the end of the run
     * @param watermarks each input's and then the join's, after the report
     */
    record Passage(@Nullable Report report, List<Line> lines, List<Long> watermarks) {}

    /** Things that happen at one time are told in the order of their rank. */
    private record Entry(long time, int rank, Line line) {}

    private record Open(long time, Report.Arrived row) {}

    private final Trace trace;
    private final TimeFormat times;
    private final boolean stepwise;
    private final Consumer<Passage> out;

    private final List<Long> watermarks;
    private final Set<TracedRow> arrived = new HashSet<>();
    private final Map<Trace.Slot, List<Report.Result>> awaitingRow = new HashMap<>();
    private final Queue<Report.Result> awaitingWatermark =
            new PriorityQueue<>(Comparator.comparingLong(Report.Result::time));
    private final Queue<Open> open = new PriorityQueue<>(Comparator.comparingLong(Open::time));
    private final Set<String> closed = new HashSet<>();
    private final List<Entry> due = new ArrayList<>();
    private final List<Line> lines = new ArrayList<>();
    private long settled = Long.MIN_VALUE;
    private boolean movedQuietly;
    private String doubt = "";

    Story(Trace trace, Consumer<Passage> out) {
        this.trace = trace;
        this.times = trace.times;
        this.stepwise = trace.setup.pace().isStepwise();
        this.out = out;
        this.watermarks =
                new ArrayList<>(Collections.nCopies(trace.setup.streams().size(), Long.MIN_VALUE));
    }

    /** Tells a finished run, with the benefit of hindsight: a row's reason may lie in a row that came after it. */
    void retell(List<Report> reports) {
        Predicate<Report> fromTheJoin =
                report -> !stepwise && (report instanceof Report.Result || report instanceof Report.Settled);
        reports.stream().filter(fromTheJoin).forEach(this::tell);
        reports.stream().filter(fromTheJoin.negate()).forEach(this::tell);
    }

    /** Tells a report, which the trace must have been given already. */
    void tell(Report report) {
        if (!trace.doubt().equals(doubt)) {
            doubt = trace.doubt();
            line("", "note: " + doubt);
        }
        if (report instanceof Report.Arrived row) {
            arrive(row);
        } else if (report instanceof Report.Watermarked watermark) {
            advance(watermark);
        } else if (report instanceof Report.Result result) {
            schedule(result);
        } else if (report instanceof Report.Settled watermark) {
            boolean moved = watermark.watermark() > settled;
            settled = watermark.watermark();
            collectDue();
            if (stepwise && moved && !(movedQuietly && due.isEmpty())) {
                line("watermark", "join: " + times.watermark(settled));
            }
        }
        // A step's results are followed by the watermark that caused them, and are told after it.
        if (!stepwise || report instanceof Report.Settled) {
            collectDue();
            tellDue();
        }
        endPassage(report);
    }

    /** Tells the results that are left, and names the rows whose fate the run has left open. */
    void end() {
        awaitingRow.values().forEach(results -> results.forEach(this::addResult));
        open.stream()
                .filter(row -> trace.fate(row.row()) == Trace.Fate.WAITING)
                .forEach(row -> due.add(verdict("waiting", row.row().row().time(), row.row())));
        tellDue();
        endPassage(null);
    }

    private void arrive(Report.Arrived report) {
        TracedRow row = report.row();
        if (arrived.isEmpty()) {
            line("", trace.rule.describe() + "; " + times.startAt(row.time()));
        }
        arrived.add(row);
        line(report.late() ? "late" : "arrives", report.late() ? times.late(report) : times.describe(row));
        if (!trace.isDropped(report)) {
            open.add(new Open(Math.min(trace.reach(row).get(0).to(), trace.deadline(row)), report));
        }
        requireNonNullElse(awaitingRow.remove(Trace.Slot.of(row)), List.<Report.Result>of())
                .forEach(this::schedule);
    }

    private void advance(Report.Watermarked report) {
        watermarks.set(report.input(), report.watermark());
        movedQuietly = report.quiet();
        collectDue();
        if (arrived.isEmpty() || (report.quiet() && due.isEmpty())) {
            return;
        }
        String own = trace.setup.input(report.input()).plural() + ": "
                + (report.idle() ? "idle" : times.watermark(report.watermark()));
        line("watermark", stepwise ? own : own + "; join: " + times.watermark(Collections.min(watermarks)));
    }

    private void schedule(Report.Result result) {
        for (TracedRow row : result.tracedRows()) {
            if (trace.focus.contains(row) && Collections.disjoint(arrived, trace.originals(row))) {
                awaitingRow
                        .computeIfAbsent(Trace.Slot.of(row), key -> new ArrayList<>())
                        .add(result);
                return;
            }
        }
        if (stepwise || (!result.tracedRows().isEmpty() && !trace.rule.waitsForWatermark(result.isPair()))) {
            addResult(result);
        } else {
            awaitingWatermark.add(result);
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
        while (!awaitingWatermark.isEmpty() && awaitingWatermark.element().time() <= watermark) {
            addResult(awaitingWatermark.remove());
        }
        while (!open.isEmpty() && open.element().time() <= watermark) {
            Report.Arrived row = open.remove().row();
            long deadline = trace.deadline(row.row());
            long next = deadline;
            for (Span span : trace.reach(row.row())) {
                if (span.to() > watermark) {
                    next = Math.min(next, span.to());
                } else if (trace.rule instanceof WindowRule windows) {
                    close(windows, span, row.row());
                }
            }
            if (deadline > watermark) {
                open.add(new Open(next, row));
            } else if (trace.fate(row) == Trace.Fate.ALONE) {
                due.add(verdict("no partner", deadline, row));
            }
        }
    }

    private void close(WindowRule windows, Span window, TracedRow row) {
        String name = windows.nameOfWindow(row) + " [" + times.format(window.from()) + ", "
                + times.format(window.to() + 1) + ")";
        if (closed.add(name)) {
            due.add(new Entry(window.to(), 0, new Line(windows.atWindowEnd(), name, List.of())));
        }
    }

    private Entry verdict(String word, long time, Report.Arrived row) {
        Reason reason = trace.reason(row);
        String text = times.describe(row.row()) + (reason == null ? "" : ": " + reason.text());
        return new Entry(time, 2 + row.row().input(), new Line(word, text, List.of()));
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

    private void endPassage(@Nullable Report report) {
        List<Long> all = new ArrayList<>(watermarks);
        all.add(stepwise ? settled : Collections.min(watermarks));
        out.accept(new Passage(report, List.copyOf(lines), all));
        lines.clear();
    }
}
