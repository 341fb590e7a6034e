package flinkjoins.common.text;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads typed lines one at a time: JSON, or CSV in the usual order of the columns unless a header has given another. */
public final class TypedLines<T> {
    private final Columns<T> columns;
    private final Spelling spelling;
    private @Nullable Header header;

    public TypedLines(Columns<T> columns, Spelling spelling) {
        this.columns = columns;
        this.spelling = spelling;
    }

    /** The line's row, which takes {@code arrival} if it has no time; null for a header or a blank line. */
    public @Nullable T parse(String line, Instant arrival) {
        if (line.isBlank()) {
            return null;
        } else if (line.stripLeading().startsWith("{")) {
            return columns.parser().parse(JsonRow.cells(line, columns, spelling, arrival));
        }
        Header candidate = Header.of(line, columns);
        if (List.of("time").containsAll(candidate.missing())) {
            header = candidate;
            return null;
        }
        Header layout = header != null ? header : usualOrder(line);
        List<String> fields = Header.split(line, layout.separator());
        if (fields.isEmpty()) {
            throw Refusal.of(line, "has a quote that is never closed; type it again");
        }
        return Header.isBlank(fields) ? null : columns.parser().parse(layout.cells(fields, spelling, arrival));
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
