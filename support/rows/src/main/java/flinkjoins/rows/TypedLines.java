package flinkjoins.rows;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads typed lines one at a time: JSON, or CSV in the usual order of the columns unless a header has given another. */
public final class TypedLines<T> {
    private final Columns<T> columns;
    private final ReadSettings settings;
    private @Nullable Header typedHeader;

    public TypedLines(Columns<T> columns, ReadSettings settings) {
        this.columns = columns;
        this.settings = settings;
    }

    /** The lines to give to {@link #parse}, which refuses those that are too long or not UTF-8. */
    public static BufferedReader linesOf(InputStream bytes) throws IOException {
        return Text.read(bytes, "UTF-8");
    }

    /** The line's row, which takes {@code arrival} if it has no time; null for a header or a blank line. */
    public @Nullable T parse(String line, Instant arrival) {
        Cells.Origin origin = new Cells.Origin(settings, null, 0, arrival);
        if (line.isBlank()) {
            return null;
        } else if (line.stripLeading().startsWith("{")) {
            return columns.fromJson(line, origin);
        }
        Header candidate = Csv.header(line, columns);
        if (List.of("time").containsAll(candidate.missing())) {
            typedHeader = candidate.unambiguous("header");
            return null;
        }
        Header header = typedHeader != null ? typedHeader : Header.usual(columns, separatorOf(line));
        List<String> cells = Csv.firstRow(line, header.separator());
        if (cells.isEmpty()) {
            throw BadInputException.of(line, "has a quote that is never closed; type it again");
        }
        return Csv.isBlank(cells) ? null : columns.parser().parse(Cells.ofCsv(cells, header, origin));
    }

    private char separatorOf(String line) {
        int enough = Math.max(2, columns.required().size() - 1);
        return Csv.firstRow(line, '\t').size() >= enough
                ? '\t'
                : Csv.firstRow(line, ';').size() >= enough ? ';' : ',';
    }
}
