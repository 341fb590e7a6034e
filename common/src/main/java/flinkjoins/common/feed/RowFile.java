package flinkjoins.common.feed;

import flinkjoins.common.data.RowKind;
import flinkjoins.common.model.Event;
import flinkjoins.rows.BadInputException;
import flinkjoins.rows.ReadSettings;
import flinkjoins.rows.RowReader;
import java.io.IOException;
import java.io.Serializable;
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
        return (path == null
                        ? flinkjoins.rows.RowFile.onClassPath(kind.recorded(), kind.columns(), settings)
                        : flinkjoins.rows.RowFile.onDisk(path, kind.columns(), settings))
                .open(badRows);
    }
}
