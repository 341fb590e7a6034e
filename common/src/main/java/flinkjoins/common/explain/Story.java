package flinkjoins.common.explain;

import flinkjoins.common.feed.Report;
import flinkjoins.common.rule.Mark;
import flinkjoins.common.rule.Rule;
import flinkjoins.common.rule.Side;
import flinkjoins.common.rule.Span;
import flinkjoins.rows.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Tells a run line by line. Results reach it by another route than rows do, so it holds each one back until the point
 * in the story at which Flink could have emitted it.
 */
public final class Story {
    public static final int MOST_ROWS = 10_000;

    /** Things that happen at one time are told in the order of their rank. */
    private record Entry(long time, int rank, String word, String text) {}

    private record Open(long time, Report.Arrived row) {}

    private final Trace trace;
    private final Clock clock;
    private final Rule.Shape shape;
    private final boolean scripted;
    private final Consumer<String> out;
    private final Map<Side, Long> watermarks =
            new EnumMap<>(Map.of(Side.LEFT, Long.MIN_VALUE, Side.RIGHT, Long.MIN_VALUE));
    private final Set<Mark> arrived = new HashSet<>();
    private final Map<Mark, List<Report.Result>> awaitingRow = new HashMap<>();
    private final Queue<Report.Result> awaitingWatermark =
            new PriorityQueue<>(Comparator.comparingLong(Report.Result::time));
    private final Queue<Open> open = new PriorityQueue<>(Comparator.comparingLong(Open::time));
    private final Set<String> closed = new HashSet<>();
    private final List<Entry> due = new ArrayList<>();
    private long settled = Long.MIN_VALUE;
    private boolean movedQuietly;

    public Story(Trace trace, Consumer<String> out) {
        this.trace = trace;
        this.clock = trace.clock;
        this.shape = trace.plan.rule().shape();
        this.scripted = trace.plan.scripted();
        this.out = out;
    }

    /** Tells a finished run, with the benefit of hindsight: a row's reason may lie in a row that came after it. */
    public void retell(List<Report> reports) {
        Predicate<Report> fromTheJoin =
                report -> !scripted && (report instanceof Report.Result || report instanceof Report.Settled);
        reports.stream().filter(fromTheJoin).forEach(this::tell);
        reports.stream().filter(fromTheJoin.negate()).forEach(this::tell);
    }

    /** Tells a report, which the trace must have been given already. */
    public void tell(Report report) {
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
            if (scripted && moved && !(movedQuietly && due.isEmpty())) {
                line("watermark", "join: " + clock.format(settled));
            }
        }
        // A script's results are followed by the watermark that caused them, and are told after it.
        if (!scripted || report instanceof Report.Settled) {
            collectDue();
            tellDue();
        }
    }

    /** Names the rows whose fate the run has left open. */
    public void end() {
        open.stream()
                .filter(row -> trace.fate(row.row()) == Trace.Fate.WAITING)
                .forEach(row -> due.add(verdict("waiting", row.row().row().time(), row.row())));
        tellDue();
    }

    private void arrive(Report.Arrived row) {
        if (arrived.isEmpty()) {
            out.accept(trace.plan.rule().describe() + "; "
                    + clock.startAt(row.row().time()));
        }
        arrived.add(row.row());
        if (row.late()) {
            line("late", clock.late(row, trace.plan));
            return;
        }
        line("arrives", clock.describe(row.row()));
        open.add(new Open(Math.min(trace.reach(row.row()).get(0).to(), trace.deadline(row.row())), row));
        Objects.requireNonNullElse(awaitingRow.remove(row.row()), List.<Report.Result>of())
                .forEach(this::schedule);
    }

    private void advance(Report.Watermarked report) {
        watermarks.put(report.side(), report.watermark());
        movedQuietly = report.quiet();
        collectDue();
        if (arrived.isEmpty() || (report.quiet() && due.isEmpty())) {
            return;
        }
        String side = trace.plan.kind(report.side()).plural() + ": "
                + (report.idle() ? "idle" : describe(report.watermark()));
        line("watermark", scripted ? side : side + "; join: " + describe(Collections.min(watermarks.values())));
    }

    private String describe(long watermark) {
        return watermark == Long.MIN_VALUE
                ? "none yet"
                : watermark == Long.MAX_VALUE ? "end of input" : clock.format(watermark);
    }

    private void schedule(Report.Result result) {
        for (Mark row : Arrays.asList(result.left(), result.right())) {
            if (row != null && trace.focus.contains(row) && !arrived.contains(row)) {
                awaitingRow.computeIfAbsent(row, key -> new ArrayList<>()).add(result);
                return;
            }
        }
        boolean pair = result.left() != null && result.right() != null;
        if (scripted || shape == Rule.Shape.NONE || (pair && shape == Rule.Shape.INTERVALS)) {
            due.add(new Entry(result.time(), 1, "result", result.json()));
        } else {
            awaitingWatermark.add(result);
        }
    }

    private void collectDue() {
        long watermark = scripted ? settled : Math.min(settled, Collections.min(watermarks.values()));
        while (!awaitingWatermark.isEmpty() && awaitingWatermark.element().time() <= watermark) {
            Report.Result result = awaitingWatermark.remove();
            due.add(new Entry(result.time(), 1, "result", result.json()));
        }
        while (!open.isEmpty() && open.element().time() <= watermark) {
            Report.Arrived row = open.remove().row();
            long deadline = trace.deadline(row.row());
            long next = deadline;
            for (Span span : trace.reach(row.row())) {
                if (span.to() > watermark) {
                    next = Math.min(next, span.to());
                } else if (shape == Rule.Shape.WINDOWS || shape == Rule.Shape.SESSIONS) {
                    close(span, row.row());
                }
            }
            if (deadline > watermark) {
                open.add(new Open(next, row));
            } else if (trace.fate(row) == Trace.Fate.ALONE) {
                due.add(verdict("no partner", deadline, row));
            }
        }
    }

    private void close(Span window, Mark row) {
        String name =
                (shape == Rule.Shape.SESSIONS ? "session of key " + BadInputException.printable(row.key()) : "window")
                        + " [" + clock.format(window.from()) + ", " + clock.format(window.to() + 1) + ")";
        if (closed.add(name)) {
            due.add(new Entry(window.to(), 0, trace.plan.rule().atWindowEnd(), name));
        }
    }

    private Entry verdict(String word, long time, Report.Arrived row) {
        return new Entry(
                time,
                row.row().side() == Side.LEFT ? 2 : 3,
                word,
                clock.describe(row.row()) + ": " + trace.reason(row));
    }

    private void tellDue() {
        due.sort(Comparator.comparingLong(Entry::time)
                .thenComparingInt(Entry::rank)
                .thenComparing(Entry::text));
        due.forEach(entry -> line(entry.word(), entry.text()));
        due.clear();
    }

    private void line(String word, String text) {
        out.accept(word + " ".repeat(12 - word.length()) + text);
    }
}
