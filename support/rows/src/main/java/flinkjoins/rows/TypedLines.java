package flinkjoins.rows;

import flinkjoins.rows.ReadSettings.Decimal;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads typed lines one at a time: JSON, or CSV in the usual order of the columns unless a header has given another. */
public final class TypedLines<T> {
    private final Columns<T> columns;
    private final ReadSettings settings;
    private @Nullable Header header;

    public TypedLines(Columns<T> columns, ReadSettings settings) {
        this.columns = columns;
        this.settings = settings;
    }

    /** The line's row, which takes {@code arrival} if it has no time; null for a header or a blank line. */
    public @Nullable T parse(String line, Instant arrival) {
        if (line.isBlank()) {
            return null;
        } else if (line.stripLeading().startsWith("{")) {
            return columns.parser().parse(JsonRow.cells(line, Cells.Source.ofOneRow(columns, settings), arrival));
        }
        Header candidate = Header.of(line, columns);
        if (List.of("time").containsAll(candidate.missing())) {
            header = candidate;
            return null;
        }
        Header layout = header != null ? header : usualOrder(line);
        List<String> fields = Header.split(line, layout.separator());
        if (fields.isEmpty()) {
            throw BadInputException.of(line, "has a quote that is never closed; type it again");
        }
        Decimal mark = layout.separator() == ';' ? Decimal.COMMA : Decimal.POINT;
        Cells.Source source = new Cells.Source(columns, settings, mark, column -> Set.of());
        return Header.isBlank(fields) ? null : columns.parser().parse(layout.cells(fields, source, arrival));
    }

    private Header usualOrder(String line) {
        char separator = ',';
        for (char other : new char[] {';', '\t'}) {
            int fields = Header.split(line, other).size();
            separator = fields > 1 && fields >= columns.required().size() - 1 ? other : separator;
        }
        return Header.of(String.join(String.valueOf(separator), columns.required()), separator, columns);
    }
}
