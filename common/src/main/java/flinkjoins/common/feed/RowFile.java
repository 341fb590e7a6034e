package flinkjoins.common.feed;

import static java.util.Objects.requireNonNull;

import flinkjoins.common.data.RowKind;
import flinkjoins.common.model.Event;
import flinkjoins.rows.BadInputException;
import flinkjoins.rows.ReadSettings;
import flinkjoins.rows.RowReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A user's file, or a recorded one on the class path. */
public record RowFile<T extends Event>(
        RowKind<T> kind, @Nullable String path, ReadSettings settings) implements Serializable {

    /**
     * What a first pass over the file found.
     *
     * @param disorder the most that any row is behind the newest earlier one, in milliseconds
     */
    public record Survey(long rows, long disorder) implements Serializable {}

    /** Reads the whole file once, so that a fault in it is found before any result is printed. */
    public Survey survey(Consumer<BadInputException> badRows, Consumer<T> goodRows) throws IOException {
        long rows = 0;
        long disorder = 0;
        long newest = Long.MIN_VALUE;
        try (RowReader<T> reader = open(badRows)) {
            for (T row = reader.next(); row != null; row = reader.next()) {
                long time = row.time().toEpochMilli();
                newest = Math.max(newest, time);
                disorder = Math.max(disorder, newest - time);
                rows++;
                goodRows.accept(row);
            }
        }
        return new Survey(rows, disorder);
    }

    RowReader<T> open(Consumer<BadInputException> badRows) throws IOException {
        InputStream bytes = path == null
                ? requireNonNull(kind.type().getClassLoader().getResourceAsStream(kind.recorded()), kind.recorded())
                : openFile(path);
        try {
            return new RowReader<>(path == null ? kind.recorded() : path, bytes, kind.columns(), settings, badRows);
        } catch (IOException | BadInputException e) {
            bytes.close();
            throw e;
        }
    }

    private static InputStream openFile(String path) throws IOException {
        File file = new File(path);
        if (!file.exists()) {
            throw new BadInputException("there is no such file; give its path from " + new File("").getAbsolutePath())
                    .at(path);
        } else if (!file.isFile()) {
            throw new BadInputException("this is a folder or a pipe; give an ordinary file, which can be read twice")
                    .at(path);
        } else if (!file.canRead()) {
            throw new BadInputException("you may not read this file; change its permissions").at(path);
        }
        return Files.newInputStream(file.toPath());
    }
}
