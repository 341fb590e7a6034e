package flinkjoins.runner.launch;

import flinkjoins.rows.BadInputException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardOpenOption;
import java.util.regex.Pattern;

/** What to say when Java's folder for temporary files cannot be used. */
public final class TempFolder {
    private static final Pattern FULL = Pattern.compile("No space left|quota exceeded|File too large|not enough space");

    private TempFolder() {}

    /** A file to write and read back. On Linux and macOS it has no name, so that not even a crash leaves it behind. */
    public static FileChannel newFile() {
        try {
            return FileChannel.open(
                    Files.createTempFile("flink-joins-", ".tmp"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw unusable(e);
        }
    }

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
