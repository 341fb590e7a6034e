package flinkjoins.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Two input files for a test. */
public final class Inputs {

    private Inputs() {}

    /** Saves both texts, and returns the options that read them. */
    public static String of(String left, String right) {
        return "--left '" + save(left, ".txt") + "' --right '" + save(right, ".txt") + "' ";
    }

    /** A file that lasts as long as this JVM. */
    public static Path save(String text, String ending) {
        try {
            Path file = Files.createTempFile("flink-joins-", ending);
            file.toFile().deleteOnExit();
            return Repository.write(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
