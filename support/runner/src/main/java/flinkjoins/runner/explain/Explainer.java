package flinkjoins.runner.explain;

import flinkjoins.rows.BadInputException;
import flinkjoins.runner.launch.Terminal;
import flinkjoins.runner.source.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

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
        this.story = new Story(trace, this::hear);
    }

    private void hear(Story.Passage passage) {
        if (options.story) {
            passage.lines().forEach(line -> terminal.say(line.toString()));
        }
        if (options.drawsSteps()) {
            steps.add(passage);
        }
    }

    private boolean needsStory() {
        return options.story || options.drawsSteps();
    }

    static String tooMany(boolean draws) {
        return String.format(
                Locale.ROOT,
                "%s shows at most %,d rows; %s",
                draws ? "--timeline" : "--explain",
                draws ? Timeline.MOST_ROWS : Story.MOST_ROWS,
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
        } else if (needsStory() && inHindsight) {
            untold.add(report);
        } else if (needsStory()) {
            story.tell(report);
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

    /** A stream cannot be measured beforehand as a file is, and ending the job would lose what is typed next. */
    private void stop(String limit) {
        full = true;
        terminal.say("the explanation stops here: " + limit);
    }

    public void finish() {
        trace.results.forEach(trace::verify);
        if (needsStory() && !full) {
            story.retell(untold);
            story.end();
        }
        if (trace.rows.isEmpty()) {
            terminal.say("there is no row to explain; check --key, --from and --to");
        }
        if (options.timeline != null) {
            if (trace.rows.size() > Timeline.MOST_ROWS) {
                terminal.say("the picture has the first rows only: " + tooMany(true));
            }
            try {
                Files.writeString(
                        options.timeline,
                        options.timelineEndsIn(".html")
                                ? Replay.page(trace, steps)
                                : options.byArrival ? ArrivalPicture.draw(trace, steps) : Timeline.draw(trace));
            } catch (IOException e) {
                throw new BadInputException("the picture cannot be written there; choose another place")
                        .at("--timeline " + options.timeline);
            }
        }
    }
}
