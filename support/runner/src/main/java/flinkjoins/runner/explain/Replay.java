package flinkjoins.runner.explain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import flinkjoins.rows.BadInputException;
import flinkjoins.rows.JsonLine;
import flinkjoins.runner.rule.Holding;
import flinkjoins.runner.rule.Reason;
import flinkjoins.runner.rule.TracedRow;
import flinkjoins.runner.source.Report;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Fills {@code replay.html} with a run's steps. All that the page says is worded here; its script only shows it. */
final class Replay {
    private final Trace trace;
    private final Steps steps;
    private final Layout axis;
    private final Map<TracedRow, Set<String>> partners = new HashMap<>();

    private Replay(Trace trace, Steps steps) {
        this.trace = trace;
        this.steps = steps;
        axis = steps.axis();
        axis.place(Layout.LINE);
        for (Report.Result result : trace.results) {
            for (TracedRow row : result.tracedRows()) {
                for (TracedRow other : result.tracedRows()) {
                    if (other.input() != row.input()) {
                        trace.originals(row)
                                .forEach(original -> partners.computeIfAbsent(original, absent -> new TreeSet<>())
                                        .add(trace.times.describe(other)));
                    }
                }
            }
        }
    }

    static String page(Trace trace, Steps steps) throws IOException {
        try (InputStream page = requireNonNull(Replay.class.getResourceAsStream("replay.html"))) {
            // Without a "<", no text of the user's can end the element that holds the JSON.
            String json = JsonLine.of(new Replay(trace, steps).run()).replace("<", "\\u003c");
            return new String(page.readAllBytes(), UTF_8).replace("{{run}}", json);
        }
    }

    record Run(String title, String note, List<Input> inputs, List<Row> rows, List<Step> steps) {}

    record Input(String name, boolean heldIsKnown) {}

    /** A {@code place} is a percentage of the axis of event time. */
    record Row(int input, String text, int step, double place, boolean late, String reason) {}

    record Watermark(String text, double placeBefore, double place) {}

    record Step(
            String sentence,
            List<String> story,
            List<Watermark> watermarks,
            List<Integer> held,
            List<String> results) {}

    private Run run() {
        List<Input> inputs = IntStream.range(0, trace.setup.streams().size())
                .mapToObj(at -> new Input(trace.setup.input(at).plural(), trace.rule.holding(at) != Holding.NOT_KNOWN))
                .toList();
        List<Row> rows = IntStream.range(0, steps.all.size())
                .boxed()
                .<Row>mapMulti((at, sink) -> {
                    if (steps.all.get(at).cause instanceof Report.Arrived arrived) {
                        sink.accept(row(arrived, at));
                    }
                })
                .toList();
        return new Run(
                steps.title(),
                trace.doubt(),
                inputs,
                rows,
                steps.all.stream().map(this::step).toList());
    }

    private Row row(Report.Arrived arrived, int step) {
        TracedRow row = arrived.row();
        Reason reason = trace.reason(arrived);
        Trace.Fate fate = trace.fate(arrived);
        String why = reason == null ? "" : ": " + reason.text();
        if (fate == Trace.Fate.MATCHED && partners.containsKey(row)) {
            why = " with " + String.join("; ", partners.get(row));
        }
        why = "in the end, " + fate.legend + why;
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
                IntStream.range(0, step.after.size())
                        .mapToObj(at -> new Watermark(
                                trace.times.watermark(step.after.get(at)) + (step.idle.contains(at) ? " (idle)" : ""),
                                place(step.before.get(at)),
                                place(step.after.get(at))))
                        .toList(),
                step.held,
                step.texts("result").stream().map(BadInputException::printable).toList());
    }

    private double place(long time) {
        return time == Long.MIN_VALUE ? 0 : (double) Math.round(10_000.0 * axis.top(time) / axis.end()) / 100;
    }
}
