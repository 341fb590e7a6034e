package flinkjoins.runner.explain;

import flinkjoins.runner.launch.Summary;
import flinkjoins.runner.rule.JoinRule;
import flinkjoins.runner.rule.TracedRow;
import flinkjoins.runner.source.Focus;
import flinkjoins.runner.source.Report;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts the story into steps. A step is one row's arrival, or a watermark that moves without one, with all that follows. */
final class Steps {
    static final int MOST_ROWS = 200;

    /** Its watermarks are each input's and then the join's, and it names rows by their places in the order of arrival. */
    static final class Step {
        /** Null for the end of the run. */
        final @Nullable Report cause;

        final List<Story.Line> lines = new ArrayList<>();
        final List<Integer> held = new ArrayList<>();
        final Set<Integer> idle;
        final List<Long> before;
        List<Long> after;

        private Step(@Nullable Report cause, List<Long> before, Set<Integer> idle) {
            this.cause = cause;
            this.before = before;
            this.after = before;
            this.idle = new HashSet<>(idle);
        }

        /** The lines whose word matches a pattern. */
        List<String> texts(String words) {
            return lines.stream()
                    .filter(line -> line.word().matches(words))
                    .map(Story.Line::text)
                    .toList();
        }
    }

    final List<Step> all = new ArrayList<>();
    final List<Report.Arrived> rows = new ArrayList<>();
    final List<Integer> stepOfRow = new ArrayList<>();
    private final Trace trace;
    private Step current;
    private boolean full;

    Steps(Trace trace) {
        this.trace = trace;
        current = new Step(null, Collections.nCopies(trace.inputs + 1, Long.MIN_VALUE), Set.of());
    }

    /** Takes a report, or null for the end of the run, with the story's lines on it and the watermarks after it. */
    void add(@Nullable Report report, List<Story.Line> lines, List<Long> watermarks) {
        full |= report instanceof Report.Arrived && rows.size() == MOST_ROWS;
        if (full) {
            return;
        } else if (startsStep(report)) {
            current = new Step(report, current.after, current.idle);
        }
        switch (report) {
            case Report.Arrived arrived -> {
                rows.add(arrived);
                stepOfRow.add(all.size());
                current.idle.remove(arrived.row().input());
            }
            case Report.Watermarked moved when moved.idle() -> current.idle.add(moved.input());
            case Report.Watermarked moved -> current.idle.remove(moved.input());
            case null, default -> {}
        }
        current.after = watermarks;
        lines.stream().filter(line -> !line.word().isEmpty()).forEach(current.lines::add);
        // A watermark of which the story tells nothing makes no step.
        if (!rows.isEmpty() && (report == null || !current.lines.isEmpty()) && all.lastIndexOf(current) < 0) {
            all.add(current);
        }
    }

    /** A watermark belongs to the step of the row that has moved it. */
    private boolean startsStep(@Nullable Report report) {
        if (!(report instanceof Report.Watermarked moved)) {
            return report == null || report instanceof Report.Arrived;
        }
        return !(current.cause instanceof Report.Arrived arrived
                        && arrived.row().input() == moved.input())
                || !current.before.get(moved.input()).equals(current.after.get(moved.input()))
                || moved.quiet()
                || moved.idle()
                || moved.watermark() == Long.MAX_VALUE;
    }

    /** Asks the rule which rows the join holds after each step. */
    Steps withRowsHeld() {
        List<TracedRow> joined = new ArrayList<>();
        Set<TracedRow> inResults = new HashSet<>();
        int count = 0;
        for (Step step : all) {
            if (step.cause instanceof Report.Arrived arrived) {
                count++;
                joined.addAll(trace.isDropped(arrived) ? List.of() : List.of(arrived.row()));
            }
            step.lines.forEach(line -> line.rows().forEach(row -> inResults.addAll(trace.originals(row))));
            JoinRule.Moment now = new JoinRule.Moment(step.after.get(trace.inputs), joined, inResults);
            for (int at = 0; at < count; at++) {
                TracedRow row = rows.get(at).row();
                if (!trace.isDropped(rows.get(at)) && trace.rule.holds(row, trace.timesOf(row), now)) {
                    step.held.add(at);
                }
            }
        }
        return this;
    }

    /** What happened in a step. */
    String sentence(Step step) {
        List<String> effects = new ArrayList<>();
        long join = step.after.get(trace.inputs);
        boolean stays = join == step.before.get(trace.inputs);
        if (join == Long.MIN_VALUE) {
            effects.add("the join has no watermark yet");
        } else if (join != Long.MAX_VALUE) {
            // Rows that are not shown may have moved it since the step before.
            int at = all.indexOf(step);
            boolean asBefore = at > 0 && join == all.get(at - 1).after.get(trace.inputs);
            String verb = asBefore ? "stays at " : stays ? "has reached " : "moves to ";
            effects.add("the join's watermark " + verb + trace.times.format(join));
        } else if (!stays) {
            effects.add("the join's watermark passes all times");
        }
        count(effects, step.texts("closes"), "window closes", "windows close");
        count(effects, step.texts("fires"), "window fires", "windows fire");
        count(effects, step.texts("result"), "result comes out", "results come out");
        count(effects, step.texts("no partner"), "row is left without a partner", "rows are left without a partner");
        count(effects, step.texts("waiting"), "row is still waiting", "rows are still waiting");
        if (effects.size() > 1) {
            effects.add("and " + effects.removeLast());
        }
        return cause(step) + (effects.isEmpty() ? "" : "; " + String.join(", ", effects)) + ".";
    }

    private String cause(Step step) {
        if (step.cause instanceof Report.Arrived arrived) {
            String late = trace.isDropped(arrived) ? " late, and takes no part" : " late, but is used";
            return trace.times.describe(arrived.row()) + " arrives" + (arrived.late() ? late : "");
        } else if (step.cause instanceof Report.Watermarked moved) {
            String input = "the " + trace.owner(moved.input());
            if (moved.idle()) {
                return input + " go idle";
            } else if (moved.watermark() == Long.MAX_VALUE) {
                boolean showsAll = trace.focus.equals(new Focus(null, Long.MIN_VALUE, Long.MAX_VALUE));
                return input + (showsAll ? " end" : " that are not shown go by, up to their end");
            }
            return "the watermark of " + input + " moves to " + trace.times.watermark(moved.watermark());
        }
        return "the run ends";
    }

    private static void count(List<String> effects, List<String> lines, String one, String several) {
        if (!lines.isEmpty()) {
            effects.add(Summary.count(lines.size(), one, several));
        }
    }

    /** An axis of event time, with a place for each row and watermark, and for some more times. */
    Axis axis(Stream<Long> more, int start) {
        List<Long> times = new ArrayList<>(more.toList());
        rows.forEach(row -> times.add(row.row().time()));
        all.forEach(step -> Stream.of(step.before, step.after).forEach(times::addAll));
        return new Axis(times.stream(), start, (time, least) -> new Axis.Place(least, least));
    }
}
