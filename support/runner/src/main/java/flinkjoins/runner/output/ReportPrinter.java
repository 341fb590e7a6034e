package flinkjoins.runner.output;

import flinkjoins.rows.BadInputException;
import flinkjoins.runner.explain.Explainer;
import flinkjoins.runner.explain.ReasonCounts;
import flinkjoins.runner.explain.TimeFormat;
import flinkjoins.runner.input.FileOrigin;
import flinkjoins.runner.launch.Launcher;
import flinkjoins.runner.launch.Summary;
import flinkjoins.runner.launch.Terminal;
import flinkjoins.runner.source.InputStreams;
import flinkjoins.runner.source.Report;
import flinkjoins.runner.source.RunSetup;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** Runs the job, prints what it reports, and ends with the summary, on Ctrl-C too. */
public final class ReportPrinter {
    private final RunSetup setup;
    private final @Nullable Explainer explainer;
    private final Function<ReasonCounts, List<String>> ending;
    private final ReasonCounts reasons;
    private final long badInFiles;
    private final Launcher launcher;
    private final Terminal terminal;
    private final TimeFormat times;
    private Report.Counts counts;
    private long results;
    private long late;
    private long settled = Long.MIN_VALUE;
    private boolean finished;

    /** The {@code ending} gives the lines that come before the summary, if the job runs to its end. */
    public ReportPrinter(
            RunSetup setup,
            @Nullable Explainer explainer,
            Function<ReasonCounts, List<String>> ending,
            long badInFiles,
            Launcher launcher) {
        this.ending = ending;
        this.reasons = new ReasonCounts(setup);
        this.setup = setup;
        this.explainer = explainer;
        this.badInFiles = badInFiles;
        this.launcher = launcher;
        this.terminal = launcher.terminal();
        this.times = new TimeFormat(setup);
        this.counts = new Report.Counts(Collections.nCopies(setup.streams().size(), 0L), 0);
    }

    @SuppressWarnings("try") // Flink declares the iterator to throw any exception on closing.
    public void run(InputStreams inputs, List<ResultStream<?>> printed) throws Exception {
        DataStream<Report.Result> lines = printed.stream()
                .map(each -> each.lines(setup))
                .reduce((some, more) -> some.union(more))
                .orElseThrow(
                        () -> new BadInputException("the job has no sink; call lesson.print before lesson.execute"));
        DataStream<byte[]> reports = inputs.start(setup)
                .union(InputStreams.chain(
                        lines,
                        "Sort results",
                        PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO,
                        new ResultSorter(setup)));
        printed.stream()
                .flatMap(each -> each.format().header().stream())
                .findFirst()
                .ifPresent(header -> terminal.print(header + "\n"));
        try (CloseableIterator<byte[]> received =
                reports.executeAndCollect(setup.rule().describe())) {
            launcher.onInterrupt(() -> finish(List.of()));
            while (received.hasNext()) {
                accept(Report.of(received.next()));
            }
        }
        finish(ending.apply(reasons));
    }

    private synchronized void accept(Report received) {
        if (finished) {
            return;
        } else if (received instanceof Report.Paired paired) {
            reasons.accept(paired);
            return;
        }
        Report report = received;
        if (setup.pace().isStepwise() && received instanceof Report.Arrived arrived) {
            // Every earlier step is done, so this is the very watermark that the join will judge the row by.
            report = new Report.Arrived(
                    arrived.row(), setup.rule().isLateForFlink(arrived.row().time(), settled), settled);
        }
        boolean told = explainer != null && explainer.accept(report);
        switch (report) {
            case Report.Lines(byte[] text, int count) -> {
                terminal.print(text);
                results += count;
            }
            case Report.Message(String text) -> terminal.say(text);
            case Report.Settled(long watermark) -> settled = watermark;
            case Report.Counts read -> {
                counts = read;
                showProgress();
            }
            case Report.Arrived arrived
            when arrived.late() -> {
                late++;
                if (!told) {
                    terminal.say("late: " + times.late(arrived));
                }
            }
            default -> {}
        }
    }

    private void showProgress() {
        if (setup.isAllFiles()) {
            long all = setup.files().stream().mapToLong(FileOrigin::rows).sum();
            long read = counts.rows().stream().mapToLong(Long::longValue).sum();
            terminal.progress(100 * read / Math.max(1, all) + "% " + summary());
        } else if (!setup.pace().isPrompt()) {
            terminal.progress(summary());
        }
    }

    private synchronized void finish(List<String> lastLines) {
        if (!finished) {
            finished = true;
            if (explainer != null) {
                explainer.finish();
            }
            lastLines.forEach(terminal::say);
            launcher.summarize(summary());
        }
    }

    private String summary() {
        List<String> read = IntStream.range(0, counts.rows().size())
                .mapToObj(i -> Summary.count(
                        counts.rows().get(i),
                        setup.input(i).noun(),
                        setup.input(i).plural()))
                .toList();
        return Summary.read(read) + Summary.outcome(results, late, badInFiles + counts.bad());
    }
}
