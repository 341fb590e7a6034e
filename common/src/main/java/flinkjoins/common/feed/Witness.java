package flinkjoins.common.feed;

import flinkjoins.common.model.Event;
import flinkjoins.common.rule.Mark;
import flinkjoins.common.rule.Side;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Picks what an explanation needs from all that the source sees, so that a narrow focus stays cheap on a large file. */
final class Witness {

    private record Edge(Side side, String key, boolean before) {}

    private final Plan<?, ?> plan;
    private final Consumer<Report> reports;
    private final Map<Side, Report.Watermarked> told = new EnumMap<>(Side.class);
    /** For each key in focus, the rows just outside the time range: one of them may be a row's nearest partner. */
    private final Map<Edge, Report.Arrived> neighbours = new LinkedHashMap<>();

    Witness(Plan<?, ?> plan, Consumer<Report> reports) {
        this.plan = plan;
        this.reports = reports;
    }

    boolean follows(Event row) {
        return plan.scripted() || (plan.focus() != null && plan.focus().contains(row));
    }

    void arrived(Side side, Event row, long time, boolean late, long watermark) {
        Focus focus = plan.focus();
        if (late || follows(row) || (focus != null && !plan.isAllFiles() && focus.hasKey(row.key()))) {
            reports.accept(new Report.Arrived(Mark.of(side, row, time), late, watermark));
        } else if (focus != null && plan.keysInFocus().contains(row.key())) {
            Edge edge = new Edge(side, row.key(), time < focus.from());
            Report.Arrived known = neighbours.get(edge);
            if (known == null || edge.before() == (time >= known.row().time())) {
                neighbours.put(edge, new Report.Arrived(Mark.of(side, row, time), false, watermark));
            }
        }
    }

    void watermarked(Side side, long watermark, boolean idle, boolean quiet) {
        Report.Watermarked last = told.get(side);
        boolean changed = last == null
                ? watermark != Long.MIN_VALUE || idle
                : last.watermark() != watermark || last.idle() != idle;
        if (plan.focus() != null && changed) {
            Report.Watermarked report = new Report.Watermarked(side, watermark, idle, quiet);
            told.put(side, report);
            reports.accept(report);
        }
    }

    void end() {
        neighbours.values().forEach(reports);
    }
}
