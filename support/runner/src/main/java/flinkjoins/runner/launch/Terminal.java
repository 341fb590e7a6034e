package flinkjoins.runner.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** A program's two outputs, in UTF-8 whatever the locale: results on one, and all else on the other. Also its exit. */
public final class Terminal {
    private static final Duration BEFORE_PROGRESS = Duration.ofSeconds(2);
    private static final ThreadLocal<Terminal> CAPTURING = new ThreadLocal<>();

    /** Ends a program that does not own its JVM: one under {@code flink run}, in a JobManager, or in a test. */
    private static final class Exit extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final int code;

        Exit(int code, String message, @Nullable Throwable cause) {
            super(message, cause);
            this.code = code;
        }
    }

    private final PrintStream err;
    private final boolean captured;
    private final boolean showsProgress;
    private final Deque<AutoCloseable> resources = new ConcurrentLinkedDeque<>();
    private final Thread interruptHook = new Thread(this::interrupt);
    private final long started = System.nanoTime();
    private OutputStream out;
    private int progressWidth;
    private String summary = "";
    private volatile boolean interrupted;

    private Terminal(OutputStream out, OutputStream err, boolean captured) {
        this.out = out;
        this.err = new PrintStream(err, true, UTF_8);
        this.captured = captured;
        this.showsProgress = !captured && errorsAreOnScreen();
    }

    static Terminal current() {
        return Objects.requireNonNullElseGet(
                CAPTURING.get(),
                () -> new Terminal(
                        new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err), false));
    }

    /** For tests: calls a main method with these outputs, and returns the code that it would have exited with. */
    public static int capture(OutputStream out, OutputStream err, Launcher.Body main) {
        Terminal terminal = new Terminal(out, err, true);
        CAPTURING.set(terminal);
        try {
            main.run();
            return 0;
        } catch (Exception e) {
            return e instanceof Exit exit ? exit.code : ((Exit) terminal.fail(e)).code;
        } finally {
            CAPTURING.remove();
            terminal.closeResources();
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

    /** Shows a line until the next one replaces it, if someone is watching a long run. */
    public synchronized void progress(String line) {
        if (showsProgress && System.nanoTime() - started > BEFORE_PROGRESS.toNanos()) {
            clearProgress();
            err.print(line);
            progressWidth = line.length();
        }
    }

    /** Sets the line that the run will end with. */
    public synchronized void summarize(String line) {
        summary = line;
    }

    /** Adds something to close when the program ends, on Ctrl-C too. The last that was added is closed first. */
    public void closeAtEnd(AutoCloseable resource) {
        resources.addFirst(resource);
    }

    /** As {@link #closeAtEnd}, for something to do on Ctrl-C only. */
    public void onInterrupt(Runnable action) {
        closeAtEnd(() -> {
            if (interrupted) {
                action.run();
            }
        });
    }

    /** Sends the results elsewhere, and returns where they went before. */
    synchronized OutputStream redirect(OutputStream results) {
        OutputStream before = out;
        out = results;
        return before;
    }

    private boolean ownsProcess() {
        return !captured && !Launcher.isOnCluster();
    }

    void watchProcess() {
        if (ownsProcess()) {
            Runtime.getRuntime().addShutdownHook(interruptHook);
            closeAtEnd(MemoryWatch.start(this::outOfMemory));
        }
    }

    /** Only the temporary folder is worth closing: the job would not stop in time. */
    private void outOfMemory() {
        try {
            interrupted = true;
            say("error: " + MemoryWatch.MESSAGE);
            resources.removeIf(resource -> !(resource instanceof LocalFlink));
            closeResources();
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    /** Says what went wrong, and exits with 2 for bad input and 1 for anything else. */
    RuntimeException fail(Throwable failure) {
        if (failure instanceof Exit exit) {
            return exit;
        } else if (interrupted) {
            return exit(1, "interrupted");
        }
        // Flink wraps an exception of the lesson's in several of its own, which only bury it.
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        Optional<BadInputException> refusal = find(failure, BadInputException.class);
        if (refusal.isEmpty() && TempFolder.isFull(cause)) {
            refusal = Optional.of(TempFolder.unusable(new IOException(cause)));
        }
        if (refusal.isPresent()) {
            return report(2, String.valueOf(refusal.get().getMessage()));
        } else if (find(failure, OutOfMemoryError.class).isPresent()) {
            return report(1, MemoryWatch.MESSAGE);
        }
        say("error: the job failed; --log warn shows more");
        cause.printStackTrace(err);
        return exit(1, "the job failed", failure);
    }

    private static <T extends Throwable> Optional<T> find(Throwable failure, Class<T> type) {
        return ExceptionUtils.findThrowableSerializedAware(failure, type, Terminal.class.getClassLoader());
    }

    private RuntimeException report(int code, String message) {
        say("error: " + message);
        return exit(code, message);
    }

    RuntimeException exit(int code, String message) {
        return exit(code, message, null);
    }

    /** Ends the process if it is the program's own, and otherwise returns an exception to throw. */
    private RuntimeException exit(int code, String message, @Nullable Throwable cause) {
        if (!interrupted) {
            end();
        }
        if (ownsProcess()) {
            // If the process is already ending, this waits for it.
            System.exit(code);
        }
        return new Exit(code, message, cause);
    }

    void end() {
        closeResources();
        saySummary();
        if (!interrupted) {
            Runtime.getRuntime().removeShutdownHook(interruptHook);
        }
    }

    private void interrupt() {
        interrupted = true;
        end();
    }

    private void closeResources() {
        for (AutoCloseable resource = resources.poll(); resource != null; resource = resources.poll()) {
            IOUtils.closeQuietly(resource);
        }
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
