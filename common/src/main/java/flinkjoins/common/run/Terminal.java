package flinkjoins.common.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import flinkjoins.common.options.Options;
import flinkjoins.rows.BadInputException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.ToIntFunction;
import org.apache.flink.util.ExceptionUtils;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** A lesson's two outputs: results on one, everything else on the other, both in UTF-8 whatever the locale. */
public final class Terminal {
    private static final Duration BEFORE_PROGRESS = Duration.ofSeconds(2);

    private final OutputStream out;
    private final PrintStream err;
    private final boolean showsProgress;
    private final Deque<Runnable> onInterrupt;
    private final long started = System.nanoTime();
    private int progressWidth;
    private String summary = "";
    private volatile boolean interrupted;

    public Terminal(OutputStream out, OutputStream err, boolean showsProgress) {
        this(out, err, showsProgress, new ConcurrentLinkedDeque<>());
    }

    private Terminal(OutputStream out, OutputStream err, boolean showsProgress, Deque<Runnable> onInterrupt) {
        this.out = out;
        this.err = new PrintStream(err, true, UTF_8);
        this.showsProgress = showsProgress;
        this.onInterrupt = onInterrupt;
    }

    /** Runs a program on the process's own outputs, and exits with its code if it fails. */
    public static void main(ToIntFunction<Terminal> program) {
        Terminal terminal = new Terminal(
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                errorsAreOnScreen());
        Thread hook = new Thread(terminal::interrupt);
        Runtime.getRuntime().addShutdownHook(hook);
        int code = program.applyAsInt(terminal);
        if (!terminal.interrupted) {
            Runtime.getRuntime().removeShutdownHook(hook);
            if (code != 0) {
                System.exit(code);
            }
        }
    }

    /** Java can tell only whether standard input and output both are; Linux shows it of each. */
    private static boolean errorsAreOnScreen() {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString().matches("/dev/(pts|tty).*");
        } catch (IOException e) {
            return CommandLine.Help.Ansi.AUTO.enabled();
        }
    }

    /**
     * Fills in the options and calls the program, which returns whether all went well.
     *
     * @return the exit code: 0, 1 for a failure, or 2 for input or options that were refused
     */
    public int run(Object options, String[] args, Callable<Boolean> program) {
        CommandLine parser = Options.parser(options).setCommandName("LESSON");
        try {
            if (parser.parseArgs(args).isUsageHelpRequested()) {
                print(parser.getUsageMessage(CommandLine.Help.Ansi.OFF));
                return 0;
            }
            boolean succeeded = program.call();
            saySummary();
            return succeeded ? 0 : 1;
        } catch (ParameterException e) {
            List<String> alike = e instanceof UnmatchedArgumentException unknown ? unknown.getSuggestions() : List.of();
            say("error: " + e.getMessage()
                    + (alike.isEmpty()
                            ? "; --help lists the options"
                            : "; did you mean " + String.join(" or ", alike) + "?"));
            return 2;
        } catch (Exception | OutOfMemoryError e) {
            return fail(e);
        }
    }

    private int fail(Throwable failure) {
        if (interrupted) {
            return 1;
        }
        ClassLoader loader = Terminal.class.getClassLoader();
        Optional<BadInputException> refusal =
                ExceptionUtils.findThrowableSerializedAware(failure, BadInputException.class, loader);
        if (refusal.isPresent()) {
            say("error: " + refusal.get().getMessage());
            return 2;
        } else if (ExceptionUtils.findThrowableSerializedAware(failure, OutOfMemoryError.class, loader)
                .isPresent()) {
            say(
                    "error: the join holds more rows than fit in memory; use shorter windows, bounds or --max-delay, or give Java more with -Xmx");
        } else {
            // Flink wraps an exception of the lesson's in several of its own, which only bury it.
            Throwable cause = failure;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            say("error: the job failed; --log warn shows more");
            cause.printStackTrace(err);
        }
        return 1;
    }

    /** Writes results. */
    public void print(String lines) {
        print(lines.getBytes(UTF_8));
    }

    public synchronized void print(byte[] lines) {
        clearProgress();
        try {
            out.write(lines);
        } catch (IOException e) {
            throw new BadInputException("the results cannot be written: " + e.getMessage());
        }
    }

    /** Writes a line that is not a result. */
    public synchronized void say(String line) {
        clearProgress();
        err.print(line + "\n");
    }

    /** Sets the line that the run will end with. */
    public synchronized void summarize(String line) {
        summary = line;
    }

    /** Adds something to do on Ctrl-C. The last that was added is done first. */
    public void onInterrupt(Runnable action) {
        onInterrupt.addFirst(action);
    }

    synchronized String summary() {
        return summary;
    }

    synchronized void progress(String line) {
        if (showsProgress && System.nanoTime() - started > BEFORE_PROGRESS.toNanos()) {
            clearProgress();
            err.print(line);
            progressWidth = line.length();
        }
    }

    Terminal printingTo(OutputStream results) {
        return new Terminal(results, err, false, onInterrupt);
    }

    private void interrupt() {
        interrupted = true;
        onInterrupt.forEach(Runnable::run);
        saySummary();
    }

    private synchronized void saySummary() {
        if (!summary.isEmpty()) {
            say(summary);
            summary = "";
        }
    }

    private void clearProgress() {
        if (progressWidth > 0) {
            err.print("\r" + " ".repeat(progressWidth) + "\r");
            progressWidth = 0;
        }
    }
}
