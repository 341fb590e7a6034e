package flinkjoins.runner.explain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import flinkjoins.rows.BadInputException;
import flinkjoins.rows.JsonLine;
import flinkjoins.runner.rule.TracedRow;
import flinkjoins.runner.source.Report;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fills {@code replay.html} with a run's steps. All that the page says of the join is worded here; its script only shows it. */
final class Replay {
    record Run(String title, String note, String state, List<String> owners, List<Row> rows, List<Step> steps) {}

    /** A {@code place} is a percentage of the axis of event time. */
    record Row(int input, String text, int step, double place, boolean late, String reason) {}

    record Watermark(String text, double placeBefore, double place) {}

    record Step(
            String sentence,
            List<String> story,
            List<Watermark> watermarks,
            List<Integer> held,
            List<String> results) {}

    private final Trace trace;
    private final Steps steps;
    private final Axis axis;
    private final Map<TracedRow, Set<TracedRow>> partners;

    Replay(Trace trace, Steps steps) {
        this.trace = trace;
        this.steps = steps;
        axis = steps.axis(Stream.of(), Svg.LINE);
        partners = trace.partners();
    }

    String page() throws IOException {
        Run run = new Run(
                trace.title(),
                trace.doubt(),
                trace.rule.state,
                listOf(trace.inputs + 1, trace::owner),
                listOf(steps.rows.size(), at -> row(steps.rows.get(at), steps.stepOfRow.get(at))),
                steps.all.stream().map(this::step).toList());
        try (InputStream page = requireNonNull(Replay.class.getResourceAsStream("replay.html"))) {
            // Without a "<", no text of the user's can end the element that holds the JSON.
            String json = JsonLine.of(run).replace("<", "\\u003c");
            return new String(page.readAllBytes(), UTF_8).replace("{{run}}", json);
        }
    }

    private Row row(Report.Arrived arrived, int step) {
        TracedRow row = arrived.row();
        Trace.Fate fate = trace.fate(arrived);
        String why = fate == Trace.Fate.UNKNOWN
                ? "the results do not show whether it found a partner"
                : "in the end, " + fate.legend + trace.because(arrived);
        if (fate == Trace.Fate.MATCHED && partners.containsKey(row)) {
            why += " with "
                    + partners.get(row).stream()
                            .map(trace.times::describe)
                            .sorted()
                            .collect(joining("; "));
        }
        if (arrived.late()) {
            why = trace.times.whyLate(arrived) + (fate == Trace.Fate.LATE ? "" : "; " + why);
        }
        return new Row(row.input(), trace.times.describe(row), step, place(row.time()), arrived.late(), why);
    }

    private Step step(Steps.Step step) {
        return new Step(
                steps.sentence(step),
                step.lines.stream()
                        .filter(line -> !line.word().matches("arrives|watermark|result"))
                        .map(line -> line.word() + ": " + line.text())
                        .toList(),
                listOf(trace.inputs + 1, at -> watermark(step, at)),
                step.held,
                step.texts("result").stream().map(BadInputException::printable).toList());
    }

    private Watermark watermark(Steps.Step step, int at) {
        String text = trace.times.watermark(step.after.get(at)) + (step.idle.contains(at) ? " (idle)" : "");
        return new Watermark(text, place(step.before.get(at)), place(step.after.get(at)));
    }

    private double place(long time) {
        return time == Long.MIN_VALUE ? 0 : (double) Math.round(10_000.0 * axis.at(time) / axis.end) / 100;
    }

    private static <T> List<T> listOf(int size, IntFunction<T> item) {
        return IntStream.range(0, size).mapToObj(item).toList();
    }
}
