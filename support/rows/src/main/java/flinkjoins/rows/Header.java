package flinkjoins.rows;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import flinkjoins.rows.ReadSettings.Decimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a CSV file is laid out.
 *
 * @param text the header as it was typed
 * @param headings in which a name that comes again has a number added
 * @param indexes for each heading, the index of its column, or -1 for an extra one
 */
record Header(Columns<?> columns, String text, char separator, List<String> headings, List<Integer> indexes) {

    /** Reads a line as a header, with the separator that finds the most columns. */
    static Header of(String line, Columns<?> columns) {
        Header best = of(line, ',', columns);
        for (char separator : new char[] {';', '\t', '|'}) {
            Header other = of(line, separator, columns);
            best = other.isBetterThan(best) ? other : best;
        }
        return best;
    }

    static Header of(String line, char separator, Columns<?> columns) {
        List<String> headings =
                split(line, separator).stream().map(Cells::strip).toList();
        Set<String> taken = new HashSet<>(headings);
        Map<String, Integer> counts = new HashMap<>();
        List<String> unique = new ArrayList<>();
        for (String heading : headings) {
            int count = counts.merge(heading, 1, Integer::sum);
            String name = count == 1 || heading.isEmpty() ? heading : heading + "_" + count;
            while (!name.equals(heading) && !taken.add(name)) {
                name += "_";
            }
            unique.add(name);
        }
        return new Header(columns, line, separator, unique, columns.indexesOf(headings));
    }

    static CsvReader.CsvReaderBuilder dialect(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false)
                .maxBufferSize(2 * Text.LONGEST_LINE);
    }

    /** The cells of one line; none if its quotes do not pair up. */
    static List<String> split(String line, char separator) {
        try {
            return dialect(separator).ofSingleCsvRecord(line).getFields();
        } catch (CsvParseException e) {
            return List.of();
        }
    }

    boolean isBetterThan(Header other) {
        int gain = other.missing().size() - missing().size();
        return gain > 0 || (gain == 0 && named().size() > other.named().size());
    }

    /** A file with tabs or bars between its cells may use either decimal mark. */
    @Nullable
    Decimal usualMark() {
        return separator == ',' ? Decimal.POINT : separator == ';' ? Decimal.COMMA : null;
    }

    private List<String> named() {
        return headings.stream().filter(heading -> !heading.isEmpty()).toList();
    }

    List<String> missing() {
        return columns.required().stream()
                .filter(column -> !indexes.contains(columns.indexOf(column)))
                .toList();
    }

    void check(ReadSettings settings) {
        if (!missing().isEmpty()) {
            if (Text.intact(text, settings).stripLeading().startsWith("[")) {
                throw new BadInputException(
                        "this looks like a JSON array; write each row as {...} on a line of its own");
            }
            String column = missing().get(0);
            throw new BadInputException("the header lacks it, and has " + Columns.alternatives(column, named())
                            + (columns.open() ? "" : "; the file needs a header with the columns " + columns))
                    .at("column " + column);
        }
        for (int index = 0; index < columns.size(); index++) {
            if (Collections.frequency(indexes, index) > 1) {
                throw new BadInputException("the header has it twice; rename or remove one")
                        .at("column " + columns.name(index));
            }
        }
    }

    Cells cells(List<String> fields, Cells.Source source, @Nullable Instant arrival) {
        String last = fields.get(fields.size() - 1);
        if (Text.isCut(last)) {
            Text.intact(last, source.settings());
        }
        // An unquoted 6,42 would shift every later column, and might still parse.
        if (fields.size() > indexes.size() && !hasOnlyTrailingSeparators(fields)) {
            throw new BadInputException("it has " + fields.size() + " cells for " + indexes.size()
                    + " columns; put quotes around a value that holds the separator");
        }
        Object[] values = new Object[columns.size()];
        for (int i = 0; i < Math.min(fields.size(), indexes.size()); i++) {
            if (indexes.get(i) >= 0) {
                values[indexes.get(i)] = fields.get(i);
            }
        }
        return new Cells(source, values, headings, fields, arrival);
    }

    /** If the last column may be left blank, a blank cell after it may be that column's, pushed out by a shift. */
    private boolean hasOnlyTrailingSeparators(List<String> fields) {
        int last = indexes.get(indexes.size() - 1);
        return last >= 0 && last < columns.required().size() && isBlank(fields.subList(indexes.size(), fields.size()));
    }

    static boolean isBlank(List<String> fields) {
        for (String field : fields) {
            if (!Cells.strip(field).isEmpty()) {
                return false;
            }
        }
        return true;
    }
}
