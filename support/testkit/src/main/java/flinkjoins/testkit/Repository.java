package flinkjoins.testkit;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The checkout that the tests run in. */
public final class Repository {
    /** Maven and IDEs start a test in the root or in a module. */
    public static final Path ROOT = rootAbove(Path.of("").toAbsolutePath());

    /** With -Drefresh, tests rewrite golden files, pictures and excerpts instead of comparing them. */
    static final boolean REFRESH = Boolean.getBoolean("refresh");

    static final String HOW_TO_REFRESH = "if the change is meant, run: mvn test -Drefresh";

    /** Maven tests modules side by side, and several of them rewrite the same page, so their refreshes take turns. */
    @SuppressWarnings("unused") // Holds the lock until this JVM ends.
    private static final @Nullable FileLock TURN = REFRESH ? lock(ROOT.resolve("target")) : null;

    private Repository() {}

    private static FileLock lock(Path folder) {
        try {
            Path file = Files.createDirectories(folder).resolve("refresh.lock");
            return FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)
                    .lock();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path rootAbove(Path folder) {
        return Files.isDirectory(folder.resolve(".ci")) ? folder : rootAbove(requireNonNull(folder.getParent()));
    }

    public static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Path write(Path file, String text) {
        try {
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The files under a folder, build output and hidden folders aside. */
    static List<Path> files(Path folder) {
        List<Path> found = new ArrayList<>();
        for (File file : requireNonNull(folder.toFile().listFiles())) {
            if (file.isFile()) {
                found.add(file.toPath());
            } else if (!file.getName().equals("target") && !file.getName().startsWith(".")) {
                found.addAll(files(file.toPath()));
            }
        }
        Collections.sort(found);
        return found;
    }
}
