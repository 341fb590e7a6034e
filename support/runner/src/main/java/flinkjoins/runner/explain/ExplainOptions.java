package flinkjoins.runner.explain;

import flinkjoins.rows.BadInputException;
import flinkjoins.rows.ReadSettings;
import flinkjoins.runner.input.InputOptions;
import flinkjoins.runner.launch.OptionGroup;
import flinkjoins.runner.launch.Terminal;
import flinkjoins.runner.rule.TracedRow;
import flinkjoins.runner.source.Focus;
import flinkjoins.runner.source.RunSetup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What to show of a run besides its results. */
public final class ExplainOptions extends OptionGroup {

    @Option(names = "--explain", description = "Tell on standard error why each row joined or did not.")
    boolean story;

    @Option(
            names = "--timeline",
            paramLabel = "FILE",
            description = "Draw the same as a picture (.svg), or as a page that replays it (.html).")
    @Nullable
    Path timeline;

    @Option(names = "--by-arrival", description = "Draw the picture in order of arrival, with the watermarks.")
    boolean byArrival;

    @Option(names = "--key", paramLabel = "KEY", description = "Explain and draw only the rows with this key.")
    private @Nullable String key;

    @Option(names = "--from", paramLabel = "TIME", description = "Explain and draw only the rows from this time on.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "TIME", description = "Explain and draw only the rows up to this time.")
    private @Nullable String to;

    private @Nullable Focus focus;

    /** The rows to explain or draw; null if neither is asked for. */
    public @Nullable Focus focus() {
        return focus;
    }

    /** Null if nothing is to be explained. */
    public @Nullable Explainer explainer(RunSetup setup, boolean resultsNameTheirRows, Terminal terminal) {
        Focus shown = setup.focus();
        return shown == null ? null : new Explainer(new Trace(setup, shown, resultsNameTheirRows), this, terminal);
    }

    /**
     * If there are too many rows in focus, says how to narrow it, with the latest of them for an example. Too many for a
     * picture are refused.
     */
    public @Nullable String adviceOnSize(long rowsInFocus, String rowKey, long time) {
        if (rowsInFocus <= (timeline != null ? Steps.MOST_ROWS : Story.MOST_ROWS)) {
            return null;
        }
        String advice = Explainer.tooMany(timeline != null) + ", as in"
                + (rowKey.isEmpty() || TracedRow.isEmptyKey(rowKey)
                        ? ""
                        : " --key " + BadInputException.printable(rowKey))
                + " --from " + Instant.ofEpochMilli(time) + " --to "
                + Instant.ofEpochMilli(time).plusSeconds(10);
        if (timeline != null) {
            throw new BadInputException(advice);
        }
        return advice;
    }

    boolean timelineEndsIn(String ending) {
        return timeline != null && timeline.toString().toLowerCase(Locale.ROOT).endsWith(ending);
    }

    @Override
    protected void check() {
        if (byArrival && timeline == null) {
            throw new BadInputException("--by-arrival changes a picture; add --timeline FILE.svg");
        }
        if (!story && timeline == null) {
            if (key != null || from != null || to != null) {
                throw new BadInputException(
                        "--key, --from and --to narrow an explanation; add --explain or --timeline");
            }
            return;
        }
        if (timeline != null) {
            checkWritable(timeline);
        }
        ReadSettings settings = group(InputOptions.class).settings();
        focus = new Focus(
                key, time("--from", from, Long.MIN_VALUE, settings), time("--to", to, Long.MAX_VALUE, settings));
        if (focus.from() > focus.to()) {
            throw new BadInputException("--from is after --to; swap them");
        }
    }

    private void checkWritable(Path picture) {
        // Requiring the .svg ending also keeps a typing error from overwriting an input file.
        if (!timelineEndsIn(".svg") && !timelineEndsIn(".html")) {
            throw new BadInputException(
                    "--timeline draws a picture or a page; give it a name that ends in .svg or .html");
        } else if (!Files.isDirectory(picture.resolveSibling(""))) {
            throw new BadInputException("its folder does not exist; create it first").at("--timeline " + picture);
        }
    }

    private static long time(String option, @Nullable String text, long otherwise, ReadSettings settings) {
        try {
            return text == null ? otherwise : settings.time(text).toEpochMilli();
        } catch (BadInputException refusal) {
            throw refusal.at(option);
        }
    }
}
