package flinkjoins.runner.launch;

import static java.util.Objects.requireNonNullElseGet;

import flinkjoins.rows.BadInputException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.LocalStreamEnvironment;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.IOUtils;
import org.apache.flink.util.function.RunnableWithException;
import org.jspecify.annotations.Nullable;

/** One run of a program: its command line, its Flink, and how it ends. */
public final class Launcher {
    private static final ThreadLocal<Launcher> CAPTURED = new ThreadLocal<>();

    /** Ends a program that does not own its JVM: one under {@code flink run}, in a JobManager, or in a test. */
    private static final class Exit extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final int code;

        Exit(int code, String message, @Nullable Throwable cause) {
            super(message, cause);
            this.code = code;
        }
    }

    private final Terminal terminal;
    private final boolean ownsProcess;
    private final RunOptions options = new RunOptions();
    private final Deque<AutoCloseable> resources = new ConcurrentLinkedDeque<>();
    private volatile @Nullable LocalFlink flink;
    private volatile String summary = "";
    private volatile boolean interrupted;

    private Launcher(OutputStream out, OutputStream err, boolean ownsProcess) {
        this.terminal = new Terminal(out, err, ownsProcess && Terminal.errorsAreOnScreen());
        this.ownsProcess = ownsProcess;
        closeAtEnd(() -> summary.lines().forEach(terminal::say));
        if (ownsProcess) {
            Terminal.skipUnsafeWarning();
        }
    }

    /** Reads the command line into the groups. Ends the program if it is wrong, or asks for help. */
    public static Launcher start(String[] args, OptionGroup... groups) {
        Launcher launcher = requireNonNullElseGet(
                CAPTURED.get(),
                () -> new Launcher(
                        new FileOutputStream(FileDescriptor.out),
                        new FileOutputStream(FileDescriptor.err),
                        !isOnCluster()));
        Optional<String> help = launcher.attempt(() -> launcher.options.parse(args, groups));
        if (help.isPresent()) {
            launcher.terminal.print(help.get());
            throw launcher.exit(0, help.get(), null);
        } else if (launcher.ownsProcess) {
            Runtime.getRuntime().addShutdownHook(new Thread(launcher::interrupt));
            launcher.closeAtEnd(MemoryWatch.start(launcher::outOfMemory));
        }
        return launcher;
    }

    /** For tests: calls a main method with these outputs, and returns the code that it would have exited with. */
    public static int capture(OutputStream out, OutputStream err, RunnableWithException main) {
        Launcher launcher = new Launcher(out, err, false);
        CAPTURED.set(launcher);
        try {
            main.run();
            return 0;
        } catch (Exception e) {
            return launcher.fail(e).code;
        } finally {
            CAPTURED.remove();
            launcher.end();
        }
    }

    /** Whether this program was started by {@code flink run} or from a cluster's web UI. */
    public static boolean isOnCluster() {
        return !(StreamExecutionEnvironment.getExecutionEnvironment() instanceof LocalStreamEnvironment);
    }

    public Terminal terminal() {
        return terminal;
    }

    /** A folder that is deleted when the program ends. */
    public Path folder() {
        return flink().folder();
    }

    /** The cluster's environment, or else that of a small Flink inside this JVM, with a job's own settings. */
    public StreamExecutionEnvironment environment(Configuration job) throws IOException {
        Configuration settings = new Configuration();
        if (!isOnCluster()) {
            flink().settings(options.ui).forEach(settings::setString);
        } else if (options.ui) {
            throw new BadInputException("--ui is for local runs; a cluster has a web UI of its own");
        }
        if (!isOnCluster() || options.isGiven("--parallelism")) {
            settings.setString("parallelism.default", Integer.toString(options.parallelism));
        }
        settings.addAll(job);
        return StreamExecutionEnvironment.getExecutionEnvironment(settings);
    }

    private LocalFlink flink() {
        if (flink == null) {
            flink = new LocalFlink(terminal);
            closeAtEnd(flink);
        }
        return flink;
    }

    /** Runs a step. If it fails, says why and ends the program. */
    public <T> T attempt(Callable<T> step) {
        try {
            return step.call();
        } catch (Exception | OutOfMemoryError e) {
            throw fail(e);
        }
    }

    /** Runs the rest of the program, and ends with the summary. With {@code --check}, compares what it prints. */
    public void run(RunnableWithException body) {
        try {
            if (!options.check) {
                body.run();
            } else if (!GoldenCheck.run(options.golden, terminal, body)) {
                throw exit(1, "the output differs from the golden file", null);
            }
        } catch (Exception | OutOfMemoryError e) {
            throw fail(e);
        }
        end();
    }

    /** Sets the line that the run will end with. */
    public void summarize(String line) {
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

    /** Says what went wrong, and exits with 2 for bad input and 1 for anything else. */
    private Exit fail(Throwable failure) {
        if (failure instanceof Exit exit) {
            return exit;
        } else if (interrupted) {
            return exit(1, "interrupted", null);
        }
        // Flink wraps an exception of the lesson's in several of its own, which only bury it.
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        Optional<BadInputException> refusal = find(failure, BadInputException.class);
        if (refusal.isPresent() || TempFolder.isFull(cause)) {
            return report(
                    2,
                    refusal.orElse(TempFolder.unusable(new IOException(cause))).getMessage());
        } else if (find(failure, OutOfMemoryError.class).isPresent()) {
            return report(1, MemoryWatch.MESSAGE);
        }
        terminal.say("error: the job failed; --log warn shows more");
        terminal.say(ExceptionUtils.stringifyException(cause).stripTrailing());
        return exit(1, "the job failed", failure);
    }

    private static <T extends Throwable> Optional<T> find(Throwable failure, Class<T> type) {
        return ExceptionUtils.findThrowableSerializedAware(failure, type, Launcher.class.getClassLoader());
    }

    private Exit report(int code, @Nullable String message) {
        terminal.say("error: " + message);
        return exit(code, String.valueOf(message), null);
    }

    /** Ends the process if it is the program's own, and otherwise returns an exception to throw. */
    private Exit exit(int code, String message, @Nullable Throwable cause) {
        if (!interrupted) {
            end();
        }
        if (ownsProcess) {
            // If the process is already ending, this waits for it.
            System.exit(code);
        }
        return new Exit(code, message, cause);
    }

    private void interrupt() {
        interrupted = true;
        end();
    }

    /** Only the temporary folder is worth closing: the job would not stop in time. */
    private void outOfMemory() {
        try {
            interrupted = true;
            resources.clear();
            terminal.say("error: " + MemoryWatch.MESSAGE);
            IOUtils.closeQuietly(flink);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private void end() {
        for (AutoCloseable resource = resources.poll(); resource != null; resource = resources.poll()) {
            IOUtils.closeQuietly(resource);
        }
    }
}
