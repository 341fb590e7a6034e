package flinkjoins.runner.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import flinkjoins.rows.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import picocli.CommandLine.Help.Ansi;

/** A program's two outputs, in UTF-8 whatever the locale: results on one, and all else on the other. */
public final class Terminal {
    private final PrintStream err;
    private final Instant progressFrom;
    private int progressWidth;
    OutputStream out;

    Terminal(OutputStream out, OutputStream err, boolean showsProgress) {
        this.out = out;
        this.err = new PrintStream(err, true, UTF_8);
        this.progressFrom = showsProgress ? Instant.now().plusSeconds(2) : Instant.MAX;
    }

    /** Java can tell only whether standard input and output both are, and a long run's output goes to a file. */
    static boolean errorsAreOnScreen() {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString().matches("/dev/(pts|tty).*");
        } catch (IOException notLinux) {
            return Ansi.AUTO.enabled();
        }
    }

    /**
     * Java warns the maintainers of Flink and fastjson2, in four lines, that they use {@code sun.misc.Unsafe}. An IDE and
     * {@code java -jar} lack the flag that turns this off, so the warning is marked as given.
     */
    static void skipUnsafeWarning() {
        try {
            Field warned = Class.forName("sun.misc.Unsafe").getDeclaredField("memoryAccessWarned");
            warned.setAccessible(true);
            warned.setBoolean(null, true);
        } catch (ReflectiveOperationException _) {
            // Another Java may print it after all.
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
        if (Instant.now().isAfter(progressFrom)) {
            clearProgress();
            err.print(line);
            progressWidth = line.length();
        }
    }

    private void clearProgress() {
        if (progressWidth > 0) {
            err.print("\r" + " ".repeat(progressWidth) + "\r");
            progressWidth = 0;
        }
    }
}
