package flinkjoins.rows;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a CSV or JSON Lines file. The first line that is not blank tells which of the two it is. */
public final class RowReader<T> implements AutoCloseable {
    private static final int MOST_TITLE_LINES = 100;

    private final String name;
    private final BufferedReader text;
    private final Columns<T> columns;
    private final ReadSettings settings;
    private final Consumer<BadInputException> badRows;
    private final Supplier<@Nullable T> rows;
    private long line;
    private @Nullable String firstJson;

    /** Reads up to the header. Later, {@code badRows} gets each row that cannot be read, and throws it or notes it. */
    public RowReader(
            String name,
            InputStream bytes,
            Columns<T> columns,
            ReadSettings settings,
            Consumer<BadInputException> badRows)
            throws IOException {
        this.name = name;
        this.text = Text.read(bytes, settings.encoding());
        this.columns = columns;
        this.settings = settings;
        this.badRows = badRows;
        String first = nextLine();
        if (first == null || first.stripLeading().startsWith("{")) {
            firstJson = first;
            rows = this::nextJson;
        } else {
            Header header = findHeader(first);
            long headerLine = line;
            Iterator<CsvRecord> records =
                    Header.dialect(header.separator()).ofCsvRecord(text).iterator();
            rows = () -> nextCsv(header, headerLine, records);
        }
    }

    /** The next good row, or null at the end. */
    public @Nullable T next() {
        return rows.get();
    }

    private Header findHeader(String first) {
        Header best = Header.of(first, columns);
        long bestLine = line;
        String bestText = first;
        while (!best.missing().isEmpty() && line < bestLine + MOST_TITLE_LINES && !Text.isCut(bestText)) {
            String next = nextLine();
            if (next == null) {
                break;
            }
            Header other = Header.of(next, columns);
            if (other.found() > best.found()) {
                best = other;
                bestLine = line;
                bestText = next;
            }
        }
        line = bestLine;
        try {
            if (!best.missing().isEmpty()) {
                throw noHeader(best, Text.intact(bestText, settings));
            }
            best.checkUnique();
        } catch (BadInputException refusal) {
            throw here(refusal);
        }
        return best;
    }

    private BadInputException noHeader(Header best, String found) {
        if (found.stripLeading().startsWith("[")) {
            return new BadInputException("this looks like a JSON array; write each row as {...} on a line of its own");
        } else if (found.indexOf('\0') >= 0) {
            return new BadInputException(
                    "this is not " + settings.encoding() + " text; name its --encoding, or save it as CSV");
        }
        return BadInputException.of(found, "lacks it; the file needs a header with the columns " + columns)
                .at("column " + best.missing().get(0));
    }

    private @Nullable T nextCsv(Header header, long headerLine, Iterator<CsvRecord> records) {
        while (true) {
            CsvRecord record;
            try {
                if (!records.hasNext()) {
                    return null;
                }
                record = records.next();
            } catch (CsvParseException e) {
                // Not a row to skip: the rows after it have been swallowed.
                throw new BadInputException("a quote is never closed, or the row is too long; check its quotes")
                        .at(name + ", after line " + line);
            }
            line = headerLine + record.getStartingLineNumber();
            List<String> fields = record.getFields();
            try {
                if (!Header.isBlank(fields)) {
                    return columns.parser().parse(header.cells(fields, settings, stamp()));
                }
            } catch (BadInputException refusal) {
                badRows.accept(here(refusal));
            }
        }
    }

    private @Nullable T nextJson() {
        for (String json = firstJson == null ? nextLine() : firstJson; json != null; json = nextLine()) {
            firstJson = null;
            try {
                return columns.parser().parse(JsonRow.cells(json, columns, settings, stamp()));
            } catch (BadInputException refusal) {
                badRows.accept(here(refusal));
            }
        }
        return null;
    }

    private @Nullable Instant stamp() {
        return settings.stampAll() ? Instant.ofEpochMilli(System.currentTimeMillis()) : null;
    }

    private @Nullable String nextLine() {
        try {
            String next;
            do {
                next = text.readLine();
                line++;
            } while (next != null && next.isBlank());
            return next;
        } catch (IOException e) {
            throw here(new BadInputException("it cannot be read: " + e.getMessage()));
        }
    }

    private BadInputException here(BadInputException refusal) {
        return refusal.at(name + ", line " + line);
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
