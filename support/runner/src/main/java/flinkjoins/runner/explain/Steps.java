package flinkjoins.runner.explain;

import flinkjoins.runner.launch.Summary;
import flinkjoins.runner.rule.TracedRow;
import flinkjoins.runner.source.Focus;
import flinkjoins.runner.source.Report;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts the story into steps. A step is one row's arrival, or a watermark that moves without one, with all that follows. */
final class Steps {

    /** Its watermarks are each input's and then the join's, and it names rows by their places in the order of arrival. */
    static final class Step {
        /** Null for the end of the run. */
        final @Nullable Report cause;

        final List<Story.Line> lines = new ArrayList<>();
        final List<Long> before;
        List<Long> after;
        List<Integer> held = List.of();
        Set<Integer> idle = Set.of();

        private Step(@Nullable Report cause, List<Long> before) {
            this.cause = cause;
            this.before = before;
            this.after = before;
        }

        List<String> texts(String word) {
            return lines.stream()
                    .filter(line -> line.word().equals(word))
                    .map(Story.Line::text)
                    .toList();
        }
    }

    final List<Step> all = new ArrayList<>();
    final List<Report.Arrived> rows = new ArrayList<>();
    private final Trace trace;
    private final Set<TracedRow> inResults = new HashSet<>();
    private final Set<Integer> idle = new HashSet<>();
    private Step current;
    private boolean full;

    Steps(Trace trace) {
        this.trace = trace;
        this.current = new Step(
                null,
                Stream.generate(() -> Long.MIN_VALUE)
                        .limit(trace.setup.streams().size() + 1)
                        .toList());
    }

    void add(Story.Passage passage) {
        Report report = passage.report();
        full |= report instanceof Report.Arrived && rows.size() == Timeline.MOST_ROWS;
        if (full) {
            return;
        }
        if (report instanceof Report.Arrived arrived) {
            rows.add(arrived);
            idle.remove(arrived.row().input());
            current = new Step(report, current.after);
        } else if (report instanceof Report.Watermarked watermark) {
            idle.remove(watermark.input());
            if (watermark.idle()) {
                idle.add(watermark.input());
            }
            current = isMovedByCurrentRow(watermark) ? current : new Step(report, current.after);
        } else if (report == null) {
            current = new Step(null, current.after);
        }
        current.after = passage.watermarks();
        for (Story.Line line : passage.lines()) {
            if (!line.word().isEmpty()) {
                current.lines.add(line);
                line.rows().forEach(row -> inResults.addAll(trace.originals(row)));
            }
        }
        // A watermark of which the story tells nothing makes no step.
        if (!rows.isEmpty() && (report == null || !current.lines.isEmpty())) {
            if (all.isEmpty() || all.get(all.size() - 1) != current) {
                all.add(current);
            }
            current.idle = Set.copyOf(idle);
            current.held = IntStream.range(0, rows.size())
                    .filter(at -> isHeld(rows.get(at)))
                    .boxed()
                    .toList();
        }
    }

    private boolean isMovedByCurrentRow(Report.Watermarked moved) {
        return current.cause instanceof Report.Arrived arrived
                && arrived.row().input() == moved.input()
                && current.before.get(moved.input()).equals(current.after.get(moved.input()))
                && !moved.quiet()
                && !moved.idle()
                && moved.watermark() != Long.MAX_VALUE;
    }

    private boolean isHeld(Report.Arrived arrived) {
        TracedRow row = arrived.row();
        return !trace.isDropped(arrived)
                && trace.rule
                        .holding(row.input())
                        .holds(trace.deadline(row) <= ofJoin(current.after), inResults.contains(row));
    }

    private static long ofJoin(List<Long> watermarks) {
        return watermarks.get(watermarks.size() - 1);
    }

    String title() {
        return trace.rule.describe() + "; "
                + (rows.isEmpty()
                        ? "no rows"
                        : trace.times.startAt(rows.get(0).row().time()));
    }

    /** What happened in a step. */
    String sentence(Step step) {
        List<String> effects = new ArrayList<>();
        long join = ofJoin(step.after);
        if (join == Long.MAX_VALUE && ofJoin(step.before) != join) {
            effects.add("the join's watermark passes all times");
        } else if (join == Long.MIN_VALUE) {
            effects.add("the join has no watermark yet");
        } else if (join != Long.MAX_VALUE) {
            effects.add("the join's watermark " + (join == ofJoin(step.before) ? "stays at " : "moves to ")
                    + trace.times.format(join));
        }
        count(effects, step, "closes", "window closes", "windows close");
        count(effects, step, "fires", "window fires", "windows fire");
        count(effects, step, "result", "result comes out", "results come out");
        count(effects, step, "no partner", "row is left without a partner", "rows are left without a partner");
        count(effects, step, "waiting", "row is still waiting", "rows are still waiting");
        if (effects.size() > 1) {
            effects.add("and " + effects.remove(effects.size() - 1));
        }
        return cause(step) + (effects.isEmpty() ? "" : "; " + String.join(", ", effects)) + ".";
    }

    private String cause(Step step) {
        if (step.cause instanceof Report.Arrived arrived) {
            return trace.times.describe(arrived.row()) + " arrives"
                    + (trace.isDropped(arrived)
                            ? " late, and takes no part"
                            : arrived.late() ? " late, but is used" : "");
        } else if (step.cause instanceof Report.Watermarked moved) {
            String input = "the " + trace.setup.input(moved.input()).plural();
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

    private static void count(List<String> effects, Step step, String word, String one, String several) {
        int count = step.texts(word).size();
        if (count > 0) {
            effects.add(Summary.count(count, one, several));
        }
    }

    /** An axis of event time, with a place for each row and watermark. */
    Layout axis() {
        Layout axis = new Layout();
        rows.forEach(row -> axis.addEdge(row.row().time(), false));
        all.stream()
                .flatMap(step -> Stream.concat(step.before.stream(), step.after.stream()))
                .filter(time -> time != Long.MIN_VALUE && time != Long.MAX_VALUE)
                .forEach(time -> axis.addEdge(time, false));
        return axis;
    }
}
