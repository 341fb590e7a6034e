package flinkjoins.runner.explain;

import static flinkjoins.runner.explain.Svg.LINE;
import static flinkjoins.runner.explain.Svg.MARGIN;

import flinkjoins.runner.rule.Span;
import flinkjoins.runner.source.Report.Arrived;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Draws a run's steps down the page and event time across it, so that each watermark is a staircase. */
final class ArrivalPicture {
    private static final int COLUMNS = 62;
    private static final int CHART = 2 * MARGIN + Svg.width(COLUMNS);
    private static final int TOP = 108;

    private final Trace trace;
    private final Steps steps;
    private final Svg svg;
    private final Axis axis;
    private final int width;

    /** The height of each step, and then of the chart's end. */
    private final List<Integer> heights = new ArrayList<>(List.of(TOP));

    ArrivalPicture(Trace trace, Steps steps) {
        this.trace = trace;
        this.steps = steps;
        svg = new Svg(trace);
        Stream<Span> shaded = steps.rows.stream().flatMap(row -> trace.shaded(row).stream());
        axis = steps.axis(shaded.flatMap(span -> Stream.of(span.from(), span.to())), CHART + MARGIN);
        width = Math.max(axis.end, CHART + 400);
    }

    String draw() {
        steps.all.forEach(this::write);
        drawAxis();
        svg.add("<path d='%sH%sz' class='grey' fill-opacity='0.1'/>", staircase(trace.inputs), CHART);
        for (int at = trace.inputs; at >= 0; at--) {
            svg.add("<path d='%s' fill='none' class='%s'/>", staircase(at), style(at));
        }
        for (int row = 0; row < steps.rows.size(); row++) {
            drawRow(row);
        }
        return svg.document(width + MARGIN, drawLegend(bottom() + 14) + MARGIN);
    }

    private int bottom() {
        return heights.getLast();
    }

    private void write(Steps.Step step) {
        String style = step.cause instanceof Arrived ? "" : "grey";
        int y = svg.lines(MARGIN, bottom() + 4, style, Svg.wrap(steps.sentence(step), COLUMNS));
        if (step.cause instanceof Arrived arrived && arrived.late()) {
            y = svg.lines(MARGIN + 14, y, "late", Svg.wrap(trace.times.whyLate(arrived), COLUMNS - 2));
        }
        for (String reason : step.texts("no partner|waiting")) {
            y = svg.lines(MARGIN + 14, y, "reason", Svg.wrap(reason, COLUMNS - 2));
        }
        heights.add(Math.max(y + 6, bottom() + 30));
    }

    /** Names as many of the rows' times as there is room for. */
    private void drawAxis() {
        svg.text(MARGIN, TOP - 44, "grey", "order of arrival ↓");
        svg.text(CHART, TOP - 44, "grey", "event time →");
        svg.line(CHART, TOP - 16, axis.end, TOP - 16, "axis");
        int free = 0;
        for (long time :
                steps.rows.stream().map(row -> row.row().time()).sorted().toList()) {
            String name = trace.times.format(time);
            int half = Svg.width(name.length()) / 2;
            if (x(time) - half >= free && x(time) + half <= width) {
                svg.line(x(time), TOP - 20, x(time), TOP - 12, "axis");
                svg.text(x(time), TOP - 25, "grey middle", name);
                free = x(time) + half + MARGIN;
            }
        }
    }

    /** A row meets the watermark as it was before its step, so the line moves just below the row. */
    private String staircase(int which) {
        StringBuilder path = new StringBuilder("M" + CHART + " " + (TOP - 16));
        for (int at = 0; at < steps.all.size(); at++) {
            Steps.Step step = steps.all.get(at);
            path.append("V" + (heights.get(at) - 10) + "H" + x(step.before.get(which)));
            path.append("V" + (heights.get(at) + 10) + "H" + x(step.after.get(which)));
        }
        return path + "V" + (bottom() - 10);
    }

    private void drawRow(int row) {
        Arrived arrived = steps.rows.get(row);
        int step = steps.stepOfRow.get(row);
        int x = x(arrived.row().time());
        int y = heights.get(step);
        svg.line(CHART - 8, y, x, y, "axis faint");
        for (Span span : trace.shaded(arrived)) {
            svg.shade(x(span.from()), y - 6, Math.max(1, x(span.to()) - x(span.from())), 12, 0);
        }
        int released = step;
        while (released < steps.all.size() && steps.all.get(released).held.contains(row)) {
            released++;
        }
        if (released > step) {
            svg.line(x, y, x, heights.get(released) + (released < steps.all.size() ? 10 : -10), "held");
        }
        svg.symbol(trace.fate(arrived), x, y);
    }

    /** Two columns: the lines, and the symbols that the picture uses. Returns the height of its end. */
    private int drawLegend(int top) {
        int left = top;
        for (int at = 0; at <= trace.inputs; at++) {
            svg.line(MARGIN, left - 4, MARGIN + 28, left - 4, style(at));
            left = entry(MARGIN, left, "watermark of the " + trace.owner(at));
        }
        svg.line(MARGIN + 14, left - 11, MARGIN + 14, left + 3, "held");
        entry(MARGIN, left, "the join holds the row");
        int right = top;
        for (Trace.Fate fate :
                steps.rows.stream().map(trace::fate).distinct().sorted().toList()) {
            svg.symbol(fate, CHART + 14, right - 4);
            right = entry(CHART, right, "in the end: " + fate.legend);
        }
        if (!trace.rule.shading.isEmpty()) {
            svg.shade(CHART, right - 10, 28, 12, 0);
            right = entry(CHART, right, trace.rule.shading);
        }
        entry(CHART, right, "time is not strictly to scale");
        return Math.max(left, right);
    }

    private int entry(int x, int y, String text) {
        svg.text(x + 38, y, "grey", text);
        return y + LINE + 2;
    }

    private String style(int watermark) {
        return watermark == trace.inputs ? "join" : "input" + watermark % 3;
    }

    private int x(long time) {
        return time == Long.MIN_VALUE ? CHART : axis.at(time);
    }
}
