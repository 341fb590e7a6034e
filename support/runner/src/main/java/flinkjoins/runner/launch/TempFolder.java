package flinkjoins.runner.launch;

import flinkjoins.rows.BadInputException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.regex.Pattern;

/** What to say when Java's folder for temporary files cannot be used. */
public final class TempFolder {
    private static final Pattern FULL = Pattern.compile("No space left|quota exceeded|File too large|not enough space");

    private TempFolder() {}

    public static BadInputException unusable(IOException cause) {
        String state = cause instanceof NoSuchFileException
                ? "does not exist; create it"
                : isFull(cause) ? "is full; make room in it" : "cannot be written; make it writable";
        return new BadInputException("the temporary folder " + System.getProperty("java.io.tmpdir") + " " + state
                + ", or name another with -Djava.io.tmpdir=FOLDER");
    }

    static boolean isFull(Throwable failure) {
        return FULL.matcher(String.valueOf(failure.getMessage())).find();
    }
}
