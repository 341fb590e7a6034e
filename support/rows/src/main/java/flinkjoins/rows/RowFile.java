package flinkjoins.rows;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;

/**
 * A CSV or JSON Lines file, which may be gzipped. It can be read any number of times, and remembers what it has found
 * out about how each column is written.
 */
public final class RowFile<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    final Columns<T> columns;
    final ReadSettings settings;
    /** The first line on which {@link #forEach} has cut digits off a time, or 0. */
    long firstCut;

    private final String name;
    private final boolean onClassPath;
    private final ConcurrentHashMap<String, Set<Clue>> clues = new ConcurrentHashMap<>();

    private RowFile(String name, boolean onClassPath, Columns<T> columns, ReadSettings settings) {
        this.name = name;
        this.onClassPath = onClassPath;
        this.columns = columns;
        this.settings = settings;
    }

    public static <T> RowFile<T> onDisk(String path, Columns<T> columns, ReadSettings settings) {
        return new RowFile<>(path, false, columns, settings);
    }

    public static <T> RowFile<T> onClassPath(String resource, Columns<T> columns, ReadSettings settings) {
        return new RowFile<>(resource, true, columns, settings);
    }

    public String name() {
        return name;
    }

    String place(long line) {
        return name + ", line " + line;
    }

    /** Reads up to the header. Later, {@code badRows} gets each row that cannot be read, and throws it or notes it. */
    public RowReader<T> open(Consumer<BadInputException> badRows) {
        InputStream bytes = null;
        try {
            bytes = bytes();
            return new RowReader<>(this, Text.read(Text.unpacked(bytes), settings.encoding()), badRows);
        } catch (IOException | BadInputException e) {
            IOUtils.closeQuietly(bytes);
            throw (e instanceof BadInputException refusal ? refusal : unreadable(e)).at(name);
        }
    }

    /** Reads the whole file. */
    public void forEach(Consumer<BadInputException> badRows, Consumer<T> goodRows) {
        try (RowReader<T> reader = open(badRows)) {
            for (T row = reader.next(); row != null; row = reader.next()) {
                firstCut = firstCut == 0 && CutTimes.cutNanos(reader.exactTime) != 0 ? reader.line() : firstCut;
                goodRows.accept(row);
            }
        }
    }

    /** Looks through a whole column, when the first of its cells that has two readings is met. */
    Set<Clue> clues(String column) {
        return clues.computeIfAbsent(column, absent -> {
            EnumSet<Clue> unseen = EnumSet.allOf(Clue.class);
            try (RowReader<T> reader = open(refusal -> {})) {
                reader.forEachIn(column, value -> unseen.removeIf(clue -> clue.isIn(value)));
            } catch (BadInputException broken) {
                // The calling reader will reach the same fault, and reports it.
            }
            return EnumSet.complementOf(unseen);
        });
    }

    private InputStream bytes() throws IOException {
        File file = new File(name);
        if (onClassPath) {
            return requireNonNull(columns.parser().getClass().getClassLoader().getResourceAsStream(name), name);
        } else if (!file.exists()) {
            throw new BadInputException("there is no such file; give its path from " + new File("").getAbsolutePath());
        } else if (!file.isFile()) {
            throw new BadInputException("this is a folder or a pipe; give an ordinary file, which can be read twice");
        } else if (!file.canRead()) {
            throw new BadInputException("you may not read this file; change its permissions");
        }
        return new FileInputStream(file);
    }

    static BadInputException unreadable(Exception cause) {
        return new BadInputException("it cannot be read (" + cause.getMessage() + "); copy or download the file again");
    }
}
