package flinkjoins.runner.explain;

import static flinkjoins.runner.explain.Svg.LINE;
import static flinkjoins.runner.explain.Svg.MARGIN;

import flinkjoins.runner.explain.Trace.Fate;
import flinkjoins.runner.rule.Reason;
import flinkjoins.runner.rule.Span;
import flinkjoins.runner.rule.TracedRow;
import flinkjoins.runner.rule.WindowRule;
import flinkjoins.runner.source.Report.Arrived;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Draws a run: a lane for each of its first two inputs, windows or intervals shaded, matches linked, and the other rows' reasons. */
final class Timeline {
    private static final int COLUMNS = 42;
    private static final int BETWEEN_LANES = 120;
    private static final int TOP = 96;

    private record Label(Arrived arrived, int y, List<String> name, List<String> reason) {}

    private final Trace trace;
    private final Svg svg;
    private final boolean windowed;
    private final List<Arrived> rows;
    private final List<Label> labels = new ArrayList<>();

    /** The times that are written on the axis. */
    private final Set<Long> named = new TreeSet<>();

    /** From which height each lane, and then the axis, has room for more text. */
    private final int[] free = {TOP, TOP, TOP};

    private final Axis axis;
    private final int axisX;

    Timeline(Trace trace) {
        this.trace = trace;
        svg = new Svg(trace);
        windowed = trace.rule instanceof WindowRule;
        rows = trace.rows.stream()
                .filter(row -> row.row().input() < 2)
                .limit(Steps.MOST_ROWS)
                .toList();
        List<Long> edges = shaded().flatMap(span -> Stream.of(span.from(), span.to() + (windowed ? 1 : 0)))
                .toList();
        rows.forEach(row -> named.add(row.row().time()));
        named.addAll(windowed ? edges : List.of());
        axis = new Axis(Stream.concat(named.stream(), edges.stream()), TOP, this::fit);
        axis.end = Math.max(axis.end, Math.max(free[0], free[1]));
        axisX = 2 * MARGIN
                + Svg.width(named.stream()
                        .mapToInt(time -> trace.times.format(time).length())
                        .max()
                        .orElse(0));
    }

    private Stream<Span> shaded() {
        return rows.stream().flatMap(row -> trace.shaded(row).stream()).distinct();
    }

    /** Moves a time down until its name and its rows' labels overlap none above them. */
    private Axis.Place fit(long time, int least) {
        if (!named.contains(time)) {
            return new Axis.Place(least, least);
        }
        List<Arrived> here =
                rows.stream().filter(row -> row.row().time() == time).toList();
        int top = here.stream().map(row -> free[row.row().input()]).reduce(Math.max(least, free[2]), Math::max);
        int bottom = top;
        for (Arrived row : here) {
            int y = Math.max(top, free[row.row().input()]);
            Label label = new Label(row, y, Svg.wrap(row.row().label(), COLUMNS), Svg.wrap(reason(row), COLUMNS));
            labels.add(label);
            free[row.row().input()] = y + LINE * (label.name.size() + label.reason.size()) + 4;
            bottom = Math.max(bottom, y);
        }
        free[2] = top + LINE;
        return new Axis.Place(top, bottom);
    }

    /** Most rates have no order near them, and a reason for each would bury those of the orders. */
    private String reason(Arrived row) {
        Reason reason = trace.reason(row);
        if (reason == null) {
            return row.late() ? "late, but used" : "";
        }
        return !windowed && !row.row().isLeft() && trace.fate(row) == Fate.ALONE ? "unused" : reason.text();
    }

    String draw() {
        drawAxis();
        if (windowed) {
            shadeWindows();
        } else {
            labels.forEach(this::shadeWedge);
        }
        drawLinks();
        labels.forEach(this::drawRow);
        drawLegend(axis.end + 26);
        return svg.document(lane(1) + Svg.width(COLUMNS) + 2 * MARGIN, axis.end + 44);
    }

    private void drawAxis() {
        svg.text(MARGIN, TOP - 32, "grey", "event time");
        svg.line(axisX, TOP - 16, axisX, axis.end, "axis");
        for (long time : named) {
            svg.line(axisX - 4, axis.at(time), axisX + 4, axis.at(time), "axis");
            svg.text(axisX - 8, axis.at(time) + 4, "grey end", trace.times.format(time));
        }
        for (int side = 0; side < Math.min(2, trace.inputs); side++) {
            svg.text(
                    lane(side), TOP - 32, "bold middle", trace.setup.input(side).plural());
            svg.line(lane(side), TOP - 22, lane(side), axis.end, "axis");
        }
    }

    /** Windows that overlap get edges of different widths, so that each can be followed. */
    private void shadeWindows() {
        List<Long> tierEnds = new ArrayList<>();
        for (Span window : shaded().sorted(Comparator.comparingLong(Span::from).thenComparingLong(Span::to))
                .toList()) {
            int tier = (int)
                    tierEnds.stream().takeWhile(end -> end >= window.from()).count();
            if (tier == tierEnds.size()) {
                tierEnds.add(0L);
            }
            tierEnds.set(tier, window.to());
            int inset = 7 * (tier % 8) - 11;
            int top = axis.at(window.from());
            svg.shade(lane(0) + inset, top, BETWEEN_LANES - 2 * inset, axis.at(window.to() + 1) - top - 2, 5);
        }
    }

    /** A wedge opens from a row onto the stretch of the other lane in which it looks for partners. */
    private void shadeWedge(Label label) {
        int side = label.arrived.row().input();
        for (Span span : trace.shaded(label.arrived)) {
            svg.add(
                    "<path d='M%s %sL%s %sV%sz' class='shade'/>",
                    lane(side),
                    label.y,
                    lane(1 - side),
                    axis.at(span.from()),
                    axis.of(span.to()).end());
        }
    }

    private void drawLinks() {
        Map<TracedRow, Set<TracedRow>> partners = trace.partners();
        List<Label> joined =
                labels.stream().filter(label -> !trace.isDropped(label.arrived)).toList();
        for (Label left : joined) {
            List<TracedRow> linked = partners.getOrDefault(left.arrived.row(), Set.of()).stream()
                    .filter(partner -> left.arrived.row().isLeft())
                    .flatMap(partner -> trace.originals(partner).stream())
                    .toList();
            joined.stream()
                    .filter(right -> linked.contains(right.arrived.row()))
                    .forEach(right -> svg.line(lane(0), left.y, lane(1), right.y, "link"));
        }
    }

    private void drawRow(Label label) {
        TracedRow row = label.arrived.row();
        svg.symbol(trace.fate(label.arrived), lane(row.input()), label.y);
        int x = row.isLeft() ? lane(0) - MARGIN : lane(1) + MARGIN;
        String side = row.isLeft() ? "end" : "start";
        int y = svg.lines(x, label.y + 4, side, label.name);
        svg.lines(x, y, side + (label.arrived.late() ? " late" : " reason"), label.reason);
    }

    private void drawLegend(int y) {
        int x = MARGIN + 5;
        for (Fate fate : Fate.values()) {
            boolean rare = fate == Fate.UNUSED || fate == Fate.UNKNOWN;
            if (!rare || rows.stream().anyMatch(row -> trace.fate(row) == fate)) {
                svg.symbol(fate, x, y - 4);
                svg.text(x + 12, y, "grey", fate.legend);
                x += 34 + Svg.width(fate.legend.length());
            }
        }
        String shading = trace.rule.shading.isEmpty() ? "" : "shaded: " + trace.rule.shading + "; ";
        svg.text(x, y, "grey", shading + "time is not strictly to scale");
    }

    private int lane(int side) {
        return axisX + 2 * MARGIN + Svg.width(COLUMNS) + side * BETWEEN_LANES;
    }
}
