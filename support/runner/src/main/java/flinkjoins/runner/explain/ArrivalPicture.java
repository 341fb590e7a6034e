package flinkjoins.runner.explain;

import static flinkjoins.runner.explain.Timeline.GREY;

import flinkjoins.runner.rule.JoinRule;
import flinkjoins.runner.rule.Span;
import flinkjoins.runner.source.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** Draws a run's steps down the page and event time across it, so that each watermark is a staircase. */
final class ArrivalPicture {
    private static final int COLUMNS = 62;
    private static final int MARGIN = 16;
    private static final int CHART = 2 * MARGIN + (int) (COLUMNS * Svg.CHARACTER_WIDTH);
    private static final int TOP = 108;
    private static final String JOIN = "stroke='#1f2328' stroke-width='2.5'";
    private static final String HELD = "stroke='#bf8700' stroke-width='4' stroke-opacity='0.55'";
    private static final List<String> INPUTS = List.of(
            "stroke='#0969da' stroke-width='1.5' stroke-dasharray='6 3'",
            "stroke='#bf3989' stroke-width='1.5' stroke-dasharray='2 2'",
            "stroke='#1a7f37' stroke-width='1.5' stroke-dasharray='8 2 2 2'");

    private final Trace trace;
    private final Steps steps;
    private final Layout axis;
    private final Svg svg = new Svg();

    /** The height of each step, and then of the chart's end. */
    private final List<Integer> heights = new ArrayList<>(List.of(TOP));

    private ArrivalPicture(Trace trace, Steps steps) {
        this.trace = trace;
        this.steps = steps;
        axis = steps.axis();
        steps.rows.stream()
                .flatMap(row -> trace.shaded(row).stream())
                .flatMapToLong(span -> LongStream.of(span.from(), span.to()))
                .filter(time -> Math.abs(time) < JoinRule.FOR_EVER / 4)
                .forEach(time -> axis.addEdge(time, false));
        axis.place(CHART + MARGIN);
    }

    static String draw(Trace trace, Steps steps) {
        return new ArrivalPicture(trace, steps).draw();
    }

    private String draw() {
        svg.text(MARGIN, 26, "font-weight='bold'", steps.title());
        if (!trace.doubt().isEmpty()) {
            svg.text(MARGIN, 44, GREY, trace.doubt());
        }
        steps.all.forEach(this::write);
        drawAxis();
        int inputs = trace.setup.streams().size();
        svg.add("path", "d='" + staircase(inputs) + "H" + CHART + "z' fill='#59636e' fill-opacity='0.1'");
        for (int at = inputs; at >= 0; at--) {
            svg.add("path", "d='" + staircase(at) + "' fill='none' " + style(at));
        }
        for (int step = 0, row = 0; step < steps.all.size(); step++) {
            if (steps.all.get(step).cause instanceof Report.Arrived) {
                drawRow(row++, step);
            }
        }
        int end = drawLegend(bottom() + 14);
        return svg.document(Math.max(axis.end(), CHART + 400) + MARGIN, end + MARGIN, steps.title());
    }

    private int bottom() {
        return heights.get(heights.size() - 1);
    }

    private void write(Steps.Step step) {
        int y = bottom() + 4;
        for (String line : Svg.wrap(steps.sentence(step), COLUMNS)) {
            svg.text(MARGIN, y, step.cause instanceof Report.Arrived ? "" : GREY, line);
            y += Layout.LINE;
        }
        List<String> reasons = new ArrayList<>();
        String colour = "#7d4e00";
        if (step.cause instanceof Report.Arrived arrived && arrived.late()) {
            reasons.add(trace.times.whyLate(arrived));
            colour = "#b3261e";
        }
        reasons.addAll(step.texts("no partner"));
        reasons.addAll(step.texts("waiting"));
        for (String reason : reasons) {
            for (String line : Svg.wrap(reason, COLUMNS - 2)) {
                svg.text(MARGIN + 14, y, "font-style='italic' fill='" + colour + "'", line);
                y += Layout.LINE;
            }
        }
        heights.add(Math.max(y + 6, bottom() + 30));
    }

    /** Names as many of the rows' times as there is room for. */
    private void drawAxis() {
        svg.text(MARGIN, TOP - 44, GREY, "order of arrival ↓");
        svg.text(CHART, TOP - 44, GREY, "event time →");
        svg.line(CHART, TOP - 16, axis.end(), TOP - 16, "stroke='#818b98'");
        int free = 0;
        for (long time :
                steps.rows.stream().map(row -> row.row().time()).sorted().toList()) {
            String name = trace.times.format(time);
            int half = (int) (name.length() * Svg.CHARACTER_WIDTH / 2);
            if (x(time) - half >= free && x(time) + half <= Math.max(axis.end(), CHART + 400)) {
                svg.line(x(time), TOP - 20, x(time), TOP - 12, "stroke='#818b98'");
                svg.text(x(time), TOP - 25, "text-anchor='middle' " + GREY, name);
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

    private void drawRow(int row, int step) {
        Report.Arrived arrived = steps.rows.get(row);
        int x = x(arrived.row().time());
        int y = heights.get(step);
        svg.line(CHART - 8, y, x, y, "stroke='#818b98' stroke-opacity='0.4'");
        for (Span span : trace.shaded(arrived)) {
            drawReach(x(span.from()), x(span.to()), y);
        }
        int released = step;
        while (released < steps.all.size() && steps.all.get(released).held.contains(row)) {
            released++;
        }
        if (released > step) {
            svg.line(x, y, x, heights.get(released) + (released < steps.all.size() ? 10 : -10), HELD);
        }
        Timeline.drawSymbol(svg, trace.fate(arrived), x, y);
    }

    private void drawReach(int from, int to, int y) {
        svg.add(
                "rect",
                "x='" + from + "' y='" + (y - 6) + "' width='" + Math.max(1, to - from) + "' height='12' "
                        + Timeline.SHADE);
    }

    /** Two columns: the lines, and the symbols that the picture uses. Returns the height of its end. */
    private int drawLegend(int top) {
        int y = top;
        int inputs = trace.setup.streams().size();
        for (int at = 0; at <= inputs; at++, y += Layout.LINE + 2) {
            svg.line(MARGIN, y - 4, MARGIN + 28, y - 4, style(at));
            String whose = at == inputs ? "join" : trace.setup.input(at).plural();
            svg.text(MARGIN + 38, y, GREY, "watermark of the " + whose);
        }
        svg.line(MARGIN + 14, y - 11, MARGIN + 14, y + 3, HELD);
        svg.text(MARGIN + 38, y, GREY, "the join holds the row");
        int right = top;
        for (Trace.Fate fate :
                steps.rows.stream().map(trace::fate).distinct().sorted().toList()) {
            Timeline.drawSymbol(svg, fate, CHART + 14, right - 4);
            svg.text(CHART + 38, right, GREY, "in the end: " + fate.legend);
            right += Layout.LINE + 2;
        }
        if (!trace.rule.shading().isEmpty()) {
            drawReach(CHART, CHART + 28, right - 4);
            svg.text(CHART + 38, right, GREY, trace.rule.shading());
            right += Layout.LINE + 2;
        }
        svg.text(CHART + 38, right, GREY, "time is not strictly to scale");
        return Math.max(y, right);
    }

    private String style(int watermark) {
        return watermark == trace.setup.streams().size() ? JOIN : INPUTS.get(watermark % INPUTS.size());
    }

    private int x(long time) {
        return time == Long.MIN_VALUE ? CHART : axis.top(time);
    }
}
