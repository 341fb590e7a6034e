package flinkjoins.rows;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import flinkjoins.rows.ReadSettings.Decimal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a {@link RowFile}. Its first line after any title tells whether it is CSV or JSON Lines. */
public final class RowReader<T> implements AutoCloseable {
    private static final int MOST_TITLE_LINES = 100;

    private final RowFile<T> file;
    private final BufferedReader text;
    private final Consumer<BadInputException> badRows;
    private final @Nullable Header header;
    private final Cells.Source source;
    private final List<String> unseen;
    private List<String> names = List.of();
    private Iterator<CsvRecord> records = Collections.emptyIterator();
    private List<String> fields = List.of();
    private @Nullable String json;
    private boolean atFirstJson = true;
    private long linesBeforeRecords;
    private long line;
    private Instant exactTime = Instant.EPOCH;

    RowReader(RowFile<T> file, BufferedReader text, Consumer<BadInputException> badRows) {
        this.file = file;
        this.text = text;
        this.badRows = badRows;
        header = findHeader();
        if (header != null) {
            linesBeforeRecords = line;
            records = Header.dialect(header.separator()).ofCsvRecord(text).iterator();
        }
        // One JSON row may lack a column that may be empty, but a column that all of them lack is a mistyped name.
        unseen = new ArrayList<>(file.columns.open() ? file.columns.required() : List.of());
        source = new Cells.Source(
                file.columns, file.settings, header == null ? Decimal.POINT : header.usualMark(), file::clues);
    }

    /** The next good row, or null at the end. */
    public @Nullable T next() {
        while (advance()) {
            if (header != null) {
                checkQuotes(header);
            }
            try {
                Cells cells = cells();
                cells.line = line;
                if (!unseen.isEmpty()) {
                    unseen.removeIf(cells::isNamed);
                    names = cells.names();
                }
                T row = file.columns.parser().parse(cells);
                exactTime = cells.exactTime();
                return row;
            } catch (BadInputException refusal) {
                badRows.accept(here(refusal));
            }
        }
        if (!unseen.isEmpty() && !names.isEmpty()) {
            throw new BadInputException("no row has it, and the last has " + Columns.alternatives(unseen.get(0), names))
                    .at("column " + unseen.get(0))
                    .at(file.name());
        }
        return null;
    }

    /** The headings of a CSV file. JSON has none. */
    public List<String> headings() {
        return header == null ? List.of() : header.headings();
    }

    /** The line on which the last row starts. */
    public long line() {
        return line;
    }

    /** The last row's time, with all the digits that the file has. */
    Instant exactTime() {
        return exactTime;
    }

    Set<Clue> clues(int column) {
        Set<Clue> clues = EnumSet.noneOf(Clue.class);
        while (advance()) {
            try {
                Clue clue = cells().clue(column);
                if (clue != null) {
                    clues.add(clue);
                }
            } catch (BadInputException refusal) {
                badRows.accept(refusal);
            }
        }
        return clues;
    }

    /** The line with the most of the columns, or else with the most cells; null for JSON. A heading may span lines. */
    private @Nullable Header findHeader() {
        String first = nextLine();
        if (first == null || first.stripLeading().startsWith("{")) {
            json = first;
            return null;
        }
        Header best = Header.of(first, file.columns);
        long bestLine = line;
        String quoted = hasOddQuotes(first) ? first : null;
        long quotedLine = line;
        boolean onlyTitles = isTitle(first);
        while (!best.missing().isEmpty() && line < bestLine + MOST_TITLE_LINES && !Text.isCut(best.text())) {
            String next = nextLine();
            if (next == null || (!onlyTitles && next.startsWith("{\""))) {
                break;
            } else if (next.startsWith("{\"")) {
                json = next;
                return null;
            }
            onlyTitles &= isTitle(next);
            quoted = quoted == null || quoted.length() > Text.LONGEST_LINE ? null : quoted + "\n" + next;
            Header other = Header.of(next, file.columns);
            long otherLine = line;
            if (hasOddQuotes(next)) {
                Header spanning = quoted == null ? other : Header.of(quoted, file.columns);
                if (spanning.isBetterThan(other)) {
                    other = spanning;
                    otherLine = quotedLine;
                }
                quoted = next;
                quotedLine = line;
            }
            if (other.isBetterThan(best)) {
                best = other;
                bestLine = otherLine;
            }
        }
        try {
            best.check(file.settings);
        } catch (BadInputException refusal) {
            throw refusal.at(file.name() + ", line " + bestLine);
        }
        return best;
    }

    /** Above JSON, a line with any of its marks may be a damaged row, which must not be passed over. */
    private static boolean isTitle(String text) {
        return text.chars().noneMatch(c -> "\"[]{}".indexOf(c) >= 0);
    }

    private static boolean hasOddQuotes(String text) {
        return text.chars().filter(c -> c == '"').count() % 2 == 1;
    }

    /** Moves to the next row that is not blank. */
    private boolean advance() {
        if (header == null) {
            json = atFirstJson ? json : nextLine();
            atFirstJson = false;
            return json != null;
        }
        while (nextRecord()) {
            if (!Header.isBlank(fields)) {
                return true;
            }
        }
        return false;
    }

    private Cells cells() {
        Instant stamp = file.settings.stampAll() ? Instant.ofEpochMilli(System.currentTimeMillis()) : null;
        return header != null
                ? header.cells(fields, source, stamp)
                : JsonRow.cells(requireNonNull(json), source, stamp);
    }

    private boolean nextRecord() {
        try {
            if (!records.hasNext()) {
                return false;
            }
            CsvRecord record = records.next();
            line = linesBeforeRecords + record.getStartingLineNumber();
            fields = record.getFields();
            return true;
        } catch (CsvParseException e) {
            // Not a row to skip: the rows after it have been swallowed.
            throw new BadInputException("a quote is never closed, or the row is too long; check its quotes")
                    .at(file.name() + ", after line " + line);
        } catch (UncheckedIOException e) {
            throw here(Text.unreadable(requireNonNull(e.getCause())));
        }
    }

    /** Two stray quotes make one cell of the rows between them. Skipping it would lose those rows unreported. */
    private void checkQuotes(Header layout) {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).indexOf('\n') < 0 && fields.get(i).indexOf('\r') < 0) {
                continue;
            }
            String[] lines = fields.get(i).split("\r\n?|\n", -1);
            String separator = Pattern.quote("" + layout.separator());
            // The last line of any first cell looks like a row, so it counts only if the first line is as long as one.
            boolean startsAsARow =
                    i + lines[0].split(separator, -1).length >= layout.indexes().size();
            for (int n = 1; n < lines.length - (startsAsARow ? 0 : 1); n++) {
                List<String> swallowed = new ArrayList<>(List.of(lines[n].split(separator, -1)));
                if (n == lines.length - 1) {
                    swallowed.addAll(fields.subList(i + 1, fields.size()));
                }
                if (swallowed.size() >= layout.indexes().size() && isRow(layout, swallowed)) {
                    throw here(new BadInputException("a quote that opens here takes in the " + (lines.length - 1)
                            + (lines.length == 2 ? " line" : " lines") + " below, with whole rows;"
                            + " close the quote, or remove it"));
                }
            }
        }
    }

    private boolean isRow(Header layout, List<String> cells) {
        try {
            file.columns.parser().parse(layout.cells(cells, source, null));
            return true;
        } catch (BadInputException refusal) {
            return false;
        }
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
            throw here(Text.unreadable(e));
        }
    }

    private BadInputException here(BadInputException refusal) {
        return refusal.at(file.name() + ", line " + line);
    }

    @Override
    public void close() {
        try {
            text.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
