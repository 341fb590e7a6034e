package flinkjoins.rows;

import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.SequenceReader;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a {@link RowFile}. */
public final class RowReader<T> implements AutoCloseable {
    private final RowFile<T> file;
    private final Consumer<BadInputException> badRows;
    private final Reader text;
    private final Start start;
    /** The rows of CSV, or else the lines of JSON. */
    private final Iterator<?> rows;
    /** One JSON row may lack a column that may be empty, but a column that all of them lack is a mistyped name. */
    private final List<String> unseen;

    private Header header;
    private List<String> fields = List.of();
    private long line;
    /** The last row's time, with all the digits that the file has. */
    Instant exactTime = Instant.EPOCH;

    RowReader(RowFile<T> file, Reader text, Consumer<BadInputException> badRows) throws IOException {
        this.file = file;
        this.badRows = badRows;
        this.text = text;
        StringWriter head = new StringWriter();
        IOUtils.copyLarge(text, head, 0, 2L * Text.LONGEST_LINE);
        start = Start.in(head.toString(), file.columns, file.settings);
        header = requireNonNullElse(start.header(), Header.of(file.columns, ',', List.of()));
        unseen = new ArrayList<>(file.columns.isOpen() ? header.missing() : List.of());
        line = start.linesAbove();
        Reader rest = new SequenceReader(new StringReader(head.getBuffer().substring(start.offset())), text);
        if (start.header() == null) {
            rows = new BufferedReader(rest).lines().iterator();
        } else {
            rows = Csv.dialect(header.separator()).ofCsvRecord(rest).iterator();
            readFields();
        }
    }

    /** The next good row, or null at the end. */
    public @Nullable T next() {
        if (line == start.linesAbove() + 1) {
            checkQuotes(); // those of the header
        }
        while (advance()) {
            checkQuotes();
            try {
                Cells cells = cells();
                unseen.removeIf(header.meanings()::contains);
                T row = file.columns.parser().parse(cells);
                exactTime = requireNonNullElse(cells.exactTime, Instant.EPOCH);
                return row;
            } catch (BadInputException refusal) {
                badRows.accept(refusal.at(file.place(line)));
            }
        }
        if (!unseen.isEmpty() && !header.names().isEmpty()) {
            throw new BadInputException("no row has it, and the last has " + header.alternativesTo(unseen.getFirst()))
                    .inColumn(unseen.getFirst())
                    .at(file.name());
        }
        return null;
    }

    /** The headings of a CSV file. JSON has none. */
    public List<String> headings() {
        return start.header() == null ? List.of() : header.names();
    }

    /** The line on which the last row starts. */
    public long line() {
        return line;
    }

    /** Gives a column's values in the rows that are left, without making rows of them. */
    void forEachIn(String column, Consumer<Object> values) {
        while (advance()) {
            try {
                Optional.ofNullable(cells().value(column)).ifPresent(values);
            } catch (BadInputException refusal) {
                badRows.accept(refusal);
            }
        }
    }

    /** Moves to the next row that is not blank. */
    private boolean advance() {
        try {
            while (rows.hasNext()) {
                readFields();
                if (!Csv.isBlank(fields)) {
                    return true;
                }
            }
            return false;
        } catch (CsvParseException e) {
            throw new BadInputException("a quote is never closed, or the row is too long; check its quotes")
                    .at(file.name() + ", after line " + line);
        } catch (UncheckedIOException e) {
            throw RowFile.unreadable(requireNonNullElse(e.getCause(), e)).at(file.place(line));
        }
    }

    private void readFields() {
        Object row = rows.next();
        line = row instanceof CsvRecord csv ? start.linesAbove() + csv.getStartingLineNumber() : line + 1;
        fields = row instanceof CsvRecord csv ? csv.getFields() : List.of(row.toString());
    }

    private Cells cells() {
        Instant stamp = file.settings.stampAll() ? Instant.ofEpochMilli(System.currentTimeMillis()) : null;
        Cells.Origin origin = new Cells.Origin(file.settings, file, line, stamp);
        Cells cells = start.header() == null
                ? Cells.ofJson(fields.getFirst(), header, origin)
                : Cells.ofCsv(fields, header, origin);
        header = cells.header;
        return cells;
    }

    /** Such a row is never skipped, or the rows inside it would be lost unreported. */
    private void checkQuotes() {
        int swallowed = Csv.swallowedLines(fields, header, this::isRow);
        if (swallowed > 0) {
            throw new BadInputException(
                            "a quote that opens here takes in the " + swallowed + (swallowed == 1 ? " line" : " lines")
                                    + " below, with whole rows; close the quote, or remove it")
                    .at(file.place(line));
        }
    }

    private boolean isRow(List<String> cells) {
        try {
            file.columns.parser().parse(Cells.ofCsv(cells, header, new Cells.Origin(file.settings, file, line, null)));
            return true;
        } catch (BadInputException refusal) {
            return false;
        }
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(text);
    }
}
