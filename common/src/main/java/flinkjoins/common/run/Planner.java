package flinkjoins.common.run;

import flinkjoins.common.data.Dataset;
import flinkjoins.common.explain.Story;
import flinkjoins.common.explain.Timeline;
import flinkjoins.common.feed.Focus;
import flinkjoins.common.feed.Input;
import flinkjoins.common.feed.Plan;
import flinkjoins.common.feed.RowFile;
import flinkjoins.common.model.Event;
import flinkjoins.common.options.Options;
import flinkjoins.common.rule.Rule;
import flinkjoins.common.rule.Side;
import flinkjoins.rows.BadInputException;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.jspecify.annotations.Nullable;

/** Turns options into a plan, and reads each file once to check it before Flink starts. */
public final class Planner {
    /** Each row of a script costs a few checkpoints. */
    private static final int MOST_SCRIPTED_ROWS = 1_000;

    private static final int ROWS_PER_PROGRESS = 100_000;

    private final Options options;
    private final Terminal terminal;
    private final @Nullable Focus focus;
    private final Set<String> keysInFocus = new HashSet<>();
    private long rows;
    private long rowsInFocus;
    private long badRows;

    public Planner(Options options, Terminal terminal) {
        this.options = options;
        this.terminal = terminal;
        this.focus = options.explain.focus(options.input.settings(false));
    }

    public <L extends Event, R extends Event> Plan<L, R> plan(
            Dataset<L, R, ?> data, Function<Duration, WatermarkStrategy<Event>> watermarks) throws IOException {
        Rule rule = options.rule();
        Input<L> left = options.input.choose(Side.LEFT, data.left(), options.isProcessingTime(), this::survey);
        Input<R> right = options.input.choose(Side.RIGHT, data.right(), options.isProcessingTime(), this::survey);
        options.input.checkUsed(left, right);
        return new Plan<>(
                left,
                right,
                watermarks.apply(left.maxDelay()),
                watermarks.apply(right.maxDelay()),
                rule,
                focus,
                keysInFocus,
                options.isScripted());
    }

    public long badRows() {
        return badRows;
    }

    private <T extends Event> RowFile.Survey survey(RowFile<T> file) throws IOException {
        return file.survey(this::skip, this::count);
    }

    private void skip(BadInputException refusal) {
        if (!options.input.skipBadRows) {
            throw refusal;
        }
        badRows++;
        terminal.say("bad row: " + refusal.getMessage());
    }

    private void count(Event row) {
        if (++rows % ROWS_PER_PROGRESS == 0) {
            terminal.progress(String.format(Locale.ROOT, "checking the input: %,d rows", rows));
        }
        if (options.isScripted() && rows > MOST_SCRIPTED_ROWS) {
            throw new BadInputException(
                    "this run feeds Flink one row at a time, and takes at most 1,000 rows; give it smaller files");
        }
        if (focus != null && focus.contains(row)) {
            keysInFocus.add(row.key());
            boolean draws = options.explain.timeline != null;
            if (++rowsInFocus > (draws ? Timeline.MOST_ROWS : Story.MOST_ROWS)) {
                throw new BadInputException(Explainer.tooMany(draws) + ", as in --key "
                        + BadInputException.printable(row.key()) + " --from " + row.time() + " --to "
                        + row.time().plusSeconds(10));
            }
        }
    }
}
