package flinkjoins.runner.explain;

import flinkjoins.runner.rule.Reason;
import flinkjoins.runner.rule.Span;
import flinkjoins.runner.rule.TracedRow;
import flinkjoins.runner.rule.WindowRule;
import flinkjoins.runner.source.Report;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Draws a run: a lane for each of its first two inputs, windows or intervals shaded, matches linked, and the other rows' reasons. */
final class Timeline {
    static final int MOST_ROWS = 200;

    private static final int LABEL_COLUMNS = 42;
    private static final int LABEL_WIDTH = (int) (LABEL_COLUMNS * Svg.CHARACTER_WIDTH);
    private static final int BETWEEN_LANES = 120;
    private static final int MARGIN = 16;
    private static final int TOP = 96;
    static final String GREY = "fill='#59636e'";
    static final String SHADE = "fill='#0969da' fill-opacity='0.11' stroke='#0969da' stroke-opacity='0.45'";

    private final Trace trace;
    private final Svg svg = new Svg();
    private final Layout layout = new Layout();
    private final List<Layout.Label> labels = new ArrayList<>();
    private final String title;
    private final int leftLane;
    private final int rightLane;

    private Timeline(Trace trace) {
        this.trace = trace;
        List<Report.Arrived> rows = trace.rows.stream()
                .filter(row -> row.row().input() < 2)
                .limit(MOST_ROWS)
                .toList();
        title = trace.rule.describe() + "; "
                + (rows.isEmpty()
                        ? "no rows"
                        : trace.times.startAt(rows.get(0).row().time()));
        for (Report.Arrived row : rows) {
            Layout.Label label = new Layout.Label(
                    row, Svg.wrap(row.row().label(), LABEL_COLUMNS), Svg.wrap(reason(row), LABEL_COLUMNS));
            labels.add(label);
            layout.add(label);
            for (Span span : trace.shaded(label.row)) {
                layout.addEdge(span.from(), isWindowed());
                if (span.to() - span.from() < Long.MAX_VALUE / 8) {
                    layout.addEdge(isWindowed() ? span.to() + 1 : span.to(), isWindowed());
                }
            }
        }
        layout.place(TOP);
        int axisColumns = layout.namedTimes().stream()
                .mapToInt(time -> trace.times.format(time).length())
                .max()
                .orElse(0);
        leftLane = MARGIN + (int) (axisColumns * Svg.CHARACTER_WIDTH) + 2 * MARGIN + LABEL_WIDTH + MARGIN;
        rightLane = leftLane + BETWEEN_LANES;
    }

    static String draw(Trace trace) {
        return new Timeline(trace).draw();
    }

    private String draw() {
        svg.text(MARGIN, 26, "font-weight='bold'", title);
        if (!trace.doubt().isEmpty()) {
            svg.text(MARGIN, 44, GREY, trace.doubt());
        }
        drawAxis();
        if (isWindowed()) {
            shadeWindows();
        } else {
            labels.forEach(this::shadeWedge);
        }
        drawLinks();
        labels.forEach(this::drawRow);
        drawLegend(layout.end() + 26);
        return svg.document(rightLane + LABEL_WIDTH + 2 * MARGIN, layout.end() + 44, title);
    }

    /** Most rates have no order near them, and a reason for each would bury those of the orders. */
    private String reason(Report.Arrived row) {
        Reason reason = trace.reason(row);
        if (reason == null) {
            return row.late() ? "late, but used" : "";
        }
        boolean lookedUp = !isWindowed() && !row.row().isLeft();
        return lookedUp && trace.fate(row) == Trace.Fate.ALONE ? "unused" : reason.text();
    }

    private boolean isWindowed() {
        return trace.rule instanceof WindowRule;
    }

    private void drawAxis() {
        int axis = leftLane - LABEL_WIDTH - 2 * MARGIN;
        svg.text(MARGIN, TOP - 32, GREY, "event time");
        svg.line(axis, TOP - 16, axis, layout.end(), "stroke='#818b98'");
        for (long time : layout.namedTimes()) {
            svg.line(axis - 4, layout.top(time), axis + 4, layout.top(time), "stroke='#818b98'");
            svg.text(axis - 8, layout.top(time) + 4, "text-anchor='end' " + GREY, trace.times.format(time));
        }
        for (int side = 0; side < Math.min(2, trace.setup.streams().size()); side++) {
            svg.text(
                    lane(side),
                    TOP - 32,
                    "text-anchor='middle' font-weight='bold'",
                    trace.setup.input(side).plural());
            svg.line(lane(side), TOP - 22, lane(side), layout.end(), "stroke='#818b98'");
        }
    }

    /** Windows that overlap get edges of different widths, so that each can be followed. */
    private void shadeWindows() {
        List<Span> windows = labels.stream()
                .flatMap(label -> trace.shaded(label.row).stream())
                .distinct()
                .sorted(Comparator.comparingLong(Span::from).thenComparingLong(Span::to))
                .toList();
        List<Long> tiers = new ArrayList<>();
        for (Span window : windows) {
            int tier = 0;
            while (tier < tiers.size() && tiers.get(tier) >= window.from()) {
                tier++;
            }
            if (tier == tiers.size()) {
                tiers.add(0L);
            }
            tiers.set(tier, window.to());
            int inset = 7 * (tier % 8) - 11;
            int top = layout.top(window.from());
            svg.add(
                    "rect",
                    "x='" + (leftLane + inset) + "' y='" + top + "' width='" + (BETWEEN_LANES - 2 * inset)
                            + "' height='" + (layout.top(window.to() + 1) - top - 2) + "' rx='5' " + SHADE);
        }
    }

    /** A wedge opens from a row onto the stretch of the other lane in which it looks for partners. */
    private void shadeWedge(Layout.Label label) {
        int side = label.row.row().input();
        for (Span span : trace.shaded(label.row)) {
            int far = lane(1 - side);
            svg.add(
                    "polygon",
                    "points='" + lane(side) + "," + label.y + " " + far + "," + layout.top(span.from()) + " " + far
                            + "," + layout.bottom(span.to()) + "' " + SHADE);
        }
    }

    private void drawLinks() {
        Map<TracedRow, List<Layout.Label>> drawn = labels.stream()
                .filter(label -> !trace.isDropped(label.row))
                .collect(Collectors.groupingBy(label -> label.row.row()));
        Set<List<Integer>> links = new LinkedHashSet<>();
        Function<TracedRow, List<Layout.Label>> labelsOf = row -> trace.originals(row).stream()
                .flatMap(original -> drawn.getOrDefault(original, List.of()).stream())
                .sorted(Comparator.comparingInt(label -> label.y))
                .toList();
        for (Report.Result result : trace.results) {
            List<TracedRow> rows = result.tracedRows();
            if (result.isPair() && rows.get(0).isLeft()) {
                for (Layout.Label left : labelsOf.apply(rows.get(0))) {
                    labelsOf.apply(rows.get(1)).forEach(right -> links.add(List.of(left.y, right.y)));
                }
            }
        }
        links.forEach(
                link -> svg.line(leftLane, link.get(0), rightLane, link.get(1), "stroke='#1f2328' stroke-width='1.6'"));
    }

    private void drawRow(Layout.Label label) {
        int side = label.row.row().input();
        drawSymbol(svg, trace.fate(label.row), lane(side), label.y);
        int x = side == 0 ? leftLane - MARGIN : rightLane + MARGIN;
        String anchor = side == 0 ? "text-anchor='end'" : "text-anchor='start'";
        int y = label.y + 4;
        for (String line : label.name) {
            svg.text(x, y, anchor, line);
            y += Layout.LINE;
        }
        for (String line : label.reason) {
            svg.text(
                    x,
                    y,
                    anchor + " font-style='italic' fill='" + (label.row.late() ? "#b3261e" : "#7d4e00") + "'",
                    line);
            y += Layout.LINE;
        }
    }

    /** The shapes differ, so that colour is never needed. */
    static void drawSymbol(Svg svg, Trace.Fate fate, int x, int y) {
        String circle = "cx='" + x + "' cy='" + y + "' r='5' ";
        switch (fate) {
            case MATCHED -> svg.add("circle", circle + "fill='#1f2328'");
            case ALONE -> svg.add("circle", circle + "fill='#ffffff' stroke='#7d4e00' stroke-width='2'");
            case UNUSED -> svg.add("circle", "cx='" + x + "' cy='" + y + "' r='3' " + GREY);
            case UNKNOWN -> svg.add("circle", circle + "fill='#ffffff' stroke='#59636e' stroke-dasharray='2'");
            case LATE ->
                svg.add(
                        "path",
                        "d='M" + (x - 5) + " " + (y - 5) + "l10 10m0 -10l-10 10' stroke='#b3261e' stroke-width='2.5'");
            case WAITING ->
                svg.add(
                        "rect",
                        "x='" + (x - 5) + "' y='" + (y - 5)
                                + "' width='10' height='10' fill='#ffffff' stroke='#7d4e00' stroke-width='2'");
        }
    }

    private void drawLegend(int y) {

        int x = MARGIN + 5;
        for (Trace.Fate fate : Trace.Fate.values()) {
            boolean rare = fate == Trace.Fate.UNUSED || fate == Trace.Fate.UNKNOWN;
            if (rare && labels.stream().noneMatch(label -> trace.fate(label.row) == fate)) {
                continue;
            }
            drawSymbol(svg, fate, x, y - 4);
            svg.text(x + 12, y, GREY, fate.legend);
            x += 34 + (int) (fate.legend.length() * Svg.CHARACTER_WIDTH);
        }
        String shading = trace.rule.shading().isEmpty() ? "" : "shaded: " + trace.rule.shading() + "; ";
        svg.text(x, y, GREY, shading + "time is not strictly to scale");
    }

    private int lane(int side) {
        return side == 0 ? leftLane : rightLane;
    }
}
