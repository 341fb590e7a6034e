package flinkjoins.runner;

import flinkjoins.rows.BadInputException;
import flinkjoins.runner.explain.ExplainOptions;
import flinkjoins.runner.input.GeneratedOrigin;
import flinkjoins.runner.input.InputOptions;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.input.Origin;
import flinkjoins.runner.launch.Terminal;
import flinkjoins.runner.rule.BuiltJoin;
import flinkjoins.runner.source.Focus;
import flinkjoins.runner.source.Pace;
import flinkjoins.runner.source.RunSetup;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A lesson's inputs. Each file is read once before Flink starts, so that a fault in it comes before any result. */
final class Inputs {
    /** Each step costs a checkpoint. */
    private static final int MOST_STEPS = 1_000;

    private static final int ROWS_PER_PROGRESS = 100_000;

    private final InputOptions options;
    private final ExplainOptions explain;
    private final Terminal terminal;
    private final Map<LessonInput<?>, Origin<?>> origins = new LinkedHashMap<>();
    private final Set<String> keysInFocus = new HashSet<>();
    private @Nullable String adviceOnSize;
    private boolean stepByStep;
    private long rows;
    private long rowsInFocus;
    private long badRows;

    Inputs(InputOptions options, ExplainOptions explain, Terminal terminal) {
        this.options = options;
        this.explain = explain;
        this.terminal = terminal;
    }

    void stepByStep() {
        stepByStep = true;
    }

    long badRows() {
        return badRows;
    }

    @SuppressWarnings("unchecked") // Each origin is filed under its own input.
    <T> Origin<T> origin(LessonInput<T> input, Consumer<T> eachRow) {
        return (Origin<T>) origins.computeIfAbsent(
                input,
                absent ->
                        options.choose(origins.size(), input, this::skipped, eachRow.andThen(row -> read(input, row))));
    }

    private void skipped(BadInputException fault) {
        badRows++;
        terminal.say("bad row: " + fault.getMessage());
    }

    private <T> void read(LessonInput<T> input, T row) {
        if (++rows % ROWS_PER_PROGRESS == 0) {
            terminal.progress(String.format(Locale.ROOT, "checking the input: %,d rows", rows));
        }
        checkSteps();
        Focus focus = explain.focus();
        if (focus != null && adviceOnSize == null && focus.contains(input.keyOf(row), input.timeOf(row))) {
            keysInFocus.add(input.keyOf(row));
            adviceOnSize = explain.adviceOnSize(++rowsInFocus, input.keyOf(row), input.timeOf(row));
        }
    }

    /** How to narrow an explanation that has too many rows to tell of each; null if it has not. */
    @Nullable
    String adviceOnSize() {
        return adviceOnSize;
    }

    RunSetup setUp(List<RunSetup.TimedInput<?>> streams, BuiltJoin join, boolean countsReasons) {
        options.checkUsed(origins.values());
        checkSteps();
        Pace pace = Pace.of(origins.values(), stepByStep || leavesLateRowsToFlink(join));
        Focus told = adviceOnSize == null ? explain.focus() : null;
        RunSetup setup = new RunSetup(
                streams, join.rule(), join.type(), pace, stepByStep, options.zone(), told, keysInFocus, countsReasons);
        options.checkCutTimes(origins.values(), join.rule()::checkCutTimes);
        return setup;
    }

    private void checkSteps() {
        if (stepByStep && rows > MOST_STEPS) {
            throw new BadInputException(
                    "this run feeds Flink one row at a time, and takes at most 1,000 rows; give it smaller files");
        }
    }

    /** Late rows are usually removed before the join, and then a job that deals with them would never see one. */
    private boolean leavesLateRowsToFlink(BuiltJoin join) {
        if (!join.handlesLateRows()) {
            return false;
        }
        boolean few = rows <= MOST_STEPS && origins.values().stream().noneMatch(GeneratedOrigin.class::isInstance);
        terminal.say(
                few
                        ? "note: this job deals with late rows, so Flink gets one row at a time and judges each by the"
                                + " join's watermark; a file has late rows only with --max-delay"
                        : "note: this job deals with late rows, but with this much input they are removed before the"
                                + " join; try it on at most 1,000 rows, or in lesson-late-and-idle");
        return few;
    }
}
