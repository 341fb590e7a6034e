package flinkjoins.rows;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * A CSV or JSON Lines file, which may be gzipped. It can be read any number of times, and remembers what it has found
 * out about how each column is written.
 */
public final class RowFile<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String name;
    private final boolean onClassPath;
    final Columns<T> columns;
    final ReadSettings settings;
    private final ConcurrentHashMap<Integer, Set<Clue>> clues = new ConcurrentHashMap<>();
    private boolean hasSubMillis;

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

    /** Reads up to the header. Later, {@code badRows} gets each row that cannot be read, and throws it or notes it. */
    public RowReader<T> open(Consumer<BadInputException> badRows) {
        try {
            InputStream bytes = bytes();
            try {
                return new RowReader<>(this, Text.readFile(bytes, settings.encoding(), name), badRows);
            } catch (IOException | BadInputException e) {
                bytes.close();
                throw e;
            }
        } catch (IOException e) {
            throw Text.unreadable(e).at(name);
        }
    }

    /** Reads the whole file. */
    public void forEach(Consumer<BadInputException> badRows, Consumer<T> goodRows) {
        try (RowReader<T> reader = open(badRows)) {
            for (T row = reader.next(); row != null; row = reader.next()) {
                hasSubMillis |= CutTimes.cutNanos(reader.exactTime()) != 0;
                goodRows.accept(row);
            }
        }
    }

    /** Whether {@link #forEach} has cut digits off a time. */
    boolean hasSubMillis() {
        return hasSubMillis;
    }

    /** Looks through a whole column, when the first of its cells that has two readings is met. */
    Set<Clue> clues(int column) {
        return clues.computeIfAbsent(column, absent -> {
            try (RowReader<T> reader = open(refusal -> {})) {
                return reader.clues(column);
            } catch (BadInputException broken) {
                // The calling reader will reach the same fault, and reports it.
                return Set.of();
            }
        });
    }

    private InputStream bytes() throws IOException {
        if (onClassPath) {
            return requireNonNull(columns.parser().getClass().getClassLoader().getResourceAsStream(name), name);
        }
        File file = new File(name);
        if (!file.exists()) {
            throw new BadInputException("there is no such file; give its path from " + new File("").getAbsolutePath())
                    .at(name);
        } else if (!file.isFile()) {
            throw new BadInputException("this is a folder or a pipe; give an ordinary file, which can be read twice")
                    .at(name);
        } else if (!file.canRead()) {
            throw new BadInputException("you may not read this file; change its permissions").at(name);
        }
        return new FileInputStream(file);
    }
}
