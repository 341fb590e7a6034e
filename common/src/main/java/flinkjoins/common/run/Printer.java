package flinkjoins.common.run;

import flinkjoins.common.explain.Clock;
import flinkjoins.common.explain.Trace;
import flinkjoins.common.feed.FileInput;
import flinkjoins.common.feed.Plan;
import flinkjoins.common.feed.Report;
import flinkjoins.common.options.Options;
import org.jspecify.annotations.Nullable;

/** Prints what a running job reports, and ends with the summary, on Ctrl-C too. */
final class Printer {
    private final Plan<?, ?> plan;
    private final Terminal terminal;
    private final Clock clock;
    private final @Nullable Explainer explainer;
    private final long badInFiles;
    private Report.Counts counts = new Report.Counts(0, 0, 0);
    private long results;
    private long late;
    private long settled = Long.MIN_VALUE;
    private boolean finished;

    Printer(Plan<?, ?> plan, Options options, long badInFiles, Terminal terminal) {
        this.plan = plan;
        this.terminal = terminal;
        this.badInFiles = badInFiles;
        this.clock = new Clock(options.input.zone());
        this.explainer = plan.focus() == null
                ? null
                : new Explainer(
                        new Trace(plan, plan.focus(), new Clock(options.input.zone())),
                        plan,
                        options.explain,
                        terminal);
    }

    void start() {
        terminal.onInterrupt(this::finish);
    }

    synchronized void accept(Report received) {
        if (finished) {
            return;
        }
        Report report = received;
        if (plan.scripted() && received instanceof Report.Arrived arrived) {
            // Every earlier step is done, so this is the very watermark that the join will judge the row by.
            report = new Report.Arrived(
                    arrived.row(), plan.rule().isDroppedByFlink(arrived.row().time(), settled), settled);
        }
        boolean told = explainer != null && explainer.accept(report);
        if (report instanceof Report.Lines lines) {
            terminal.print(lines.text());
            results += lines.count();
        } else if (report instanceof Report.Message message) {
            terminal.say(message.text());
        } else if (report instanceof Report.Settled watermark) {
            settled = watermark.watermark();
        } else if (report instanceof Report.Counts read) {
            counts = read;
            showProgress();
        } else if (report instanceof Report.Arrived arrived && arrived.late()) {
            late++;
            if (!told) {
                terminal.say("late: " + clock.late(arrived, plan));
            }
        }
    }

    private void showProgress() {
        if (plan.left() instanceof FileInput<?> left && plan.right() instanceof FileInput<?> right) {
            long percent = 100
                    * (counts.left() + counts.right())
                    / (left.survey().rows() + right.survey().rows());
            terminal.progress(percent + "% " + summary());
        } else if (!plan.isLive()) {
            terminal.progress(summary());
        }
    }

    synchronized void finish() {
        if (!finished) {
            finished = true;
            if (explainer != null) {
                explainer.finish();
            }
            terminal.summarize(summary());
        }
    }

    private String summary() {
        return Summary.read(
                        Summary.rows(counts.left(), plan.left().kind()),
                        Summary.rows(counts.right(), plan.right().kind()))
                + Summary.outcome(results, late, badInFiles + counts.bad());
    }
}
