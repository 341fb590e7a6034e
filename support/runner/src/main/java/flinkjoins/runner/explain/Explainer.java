package flinkjoins.runner.explain;

import flinkjoins.rows.BadInputException;
import flinkjoins.runner.launch.Terminal;
import flinkjoins.runner.source.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Gathers a run's reports for {@code --explain} and {@code --timeline}, within their limits. */
public final class Explainer {
    private static final String NARROW = "narrow it with --key, or with --from and --to";

    private final Trace trace;
    private final boolean inHindsight;
    private final ExplainOptions options;
    private final Terminal terminal;
    private final Story story;
    private final Steps steps;
    private final List<Report> untold = new ArrayList<>();
    private boolean full;

    Explainer(Trace trace, ExplainOptions options, Terminal terminal) {
        this.trace = trace;
        this.inHindsight = trace.setup.isAllFiles();
        this.options = options;
        this.terminal = terminal;
        this.steps = new Steps(trace);
        this.story = new Story(trace);
    }

    static String tooMany(boolean draws) {
        return String.format(
                Locale.ROOT,
                "%s shows at most %,d rows; %s",
                draws ? "--timeline" : "--explain",
                draws ? Steps.MOST_ROWS : Story.MOST_ROWS,
                NARROW);
    }

    /** Returns whether the story tells of the report. */
    public boolean accept(Report report) {
        if (full || report instanceof Report.Lines) {
            return false;
        }
        trace.add(report);
        if (report instanceof Report.Arrived arrived && !trace.focus.contains(arrived.row())) {
            return false;
        } else if (inHindsight) {
            untold.add(report);
        } else {
            tell(report);
        }
        if (trace.results.size() > Trace.MOST_RESULTS) {
            String limit = String.format(
                    Locale.ROOT, "at most %,d results can be explained or drawn; %s", Trace.MOST_RESULTS, NARROW);
            if (inHindsight) {
                throw new BadInputException(limit);
            }
            stop(limit);
        } else if (trace.rows.size() > Story.MOST_ROWS) {
            stop(tooMany(!options.story));
        }
        return options.story;
    }

    /** Takes null for the end of the run. */
    private void tell(@Nullable Report report) {
        List<Story.Line> lines = report == null ? story.end() : story.tell(report);
        if (options.story) {
            lines.forEach(line -> terminal.say(line.toString()));
        }
        steps.add(report, lines, story.watermarks());
    }

    /** A stream cannot be measured beforehand as a file is, and ending the job would lose what is typed next. */
    private void stop(String limit) {
        full = true;
        terminal.say("the explanation stops here: " + limit);
    }

    public void finish() {
        trace.results.forEach(trace::verify);
        if (!full) {
            // With the join's own reports first, the story has hindsight: a reason may lie in a row that came later.
            if (!trace.setup.pace().isStepwise()) {
                untold.sort(Comparator.comparing(
                        each -> !(each instanceof Report.Result || each instanceof Report.Settled)));
            }
            untold.forEach(this::tell);
            tell(null);
        }
        if (trace.rows.isEmpty()) {
            terminal.say("there is no row to explain; check --key, --from and --to");
        }
        if (options.timeline != null) {
            if (trace.rows.size() > Steps.MOST_ROWS) {
                terminal.say("the picture has the first rows only: " + tooMany(true));
            }
            try {
                Files.writeString(options.timeline, picture());
            } catch (IOException e) {
                throw new BadInputException("the picture cannot be written there; choose another place")
                        .at("--timeline " + options.timeline);
            }
        }
    }

    private String picture() throws IOException {
        if (options.timelineEndsIn(".html")) {
            return new Replay(trace, steps.withRowsHeld()).page();
        }
        return options.byArrival ? new ArrivalPicture(trace, steps.withRowsHeld()).draw() : new Timeline(trace).draw();
    }
}
