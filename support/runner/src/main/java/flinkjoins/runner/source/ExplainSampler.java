package flinkjoins.runner.source;

import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.rule.TracedRow;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Picks what an explanation needs from all that the source sees, so that a narrow focus stays cheap on a large file. */
final class ExplainSampler {
    private record Edge(int input, String key, boolean before) {}

    private final RunSetup setup;
    private final @Nullable Focus focus;
    private final boolean allFiles;
    private final Consumer<Report> reports;
    private final Map<Integer, Report.Watermarked> told = new HashMap<>();

    /** For each key in focus, the rows just outside the time range: one of them may be a row's nearest partner. */
    private final Map<Edge, Report.Arrived> neighbours = new LinkedHashMap<>();

    ExplainSampler(RunSetup setup, Consumer<Report> reports) {
        this.setup = setup;
        this.focus = setup.focus();
        this.allFiles = setup.isAllFiles();
        this.reports = reports;
    }

    <T> boolean follows(LessonInput<T> input, T row) {
        return setup.pace().isStepwise() || (focus != null && focus.contains(input.keyOf(row), input.timeOf(row)));
    }

    <T> void arrived(int position, LessonInput<T> input, T row, long time, boolean late, long watermark) {
        Supplier<Report.Arrived> report = () -> new Report.Arrived(
                new TracedRow(position, input.keyOf(row), time, input.labelOf(row)), late, watermark);
        if (late || follows(input, row) || (focus != null && !allFiles && focus.hasKey(input.keyOf(row)))) {
            reports.accept(report.get());
        } else if (focus != null && setup.keysInFocus().contains(input.keyOf(row))) {
            Edge edge = new Edge(position, input.keyOf(row), time < focus.from());
            Report.Arrived known = neighbours.get(edge);
            if (known == null || edge.before() == (time >= known.row().time())) {
                neighbours.put(edge, report.get());
            }
        }
    }

    void watermarked(int input, long watermark, boolean idle, boolean quiet) {
        Report.Watermarked last = told.get(input);
        boolean changed = last == null
                ? watermark != Long.MIN_VALUE || idle
                : last.watermark() != watermark || last.idle() != idle;
        if (focus != null && changed) {
            Report.Watermarked report = new Report.Watermarked(input, watermark, idle, quiet);
            told.put(input, report);
            reports.accept(report);
        }
    }

    void end() {
        neighbours.values().forEach(reports);
    }
}
