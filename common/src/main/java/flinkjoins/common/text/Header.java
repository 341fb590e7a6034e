package flinkjoins.common.text;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import flinkjoins.common.text.Spelling.Decimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How a CSV file is laid out: its separator, and where each column is. */
record Header(char separator, List<String> headings, Map<String, Integer> positions) {

    /** Reads a line as a header, with the separator that finds the most columns. */
    static Header of(String line, Columns<?> columns) {
        Header best = of(line, ',', columns);
        for (char separator : new char[] {';', '\t', '|'}) {
            Header other = of(line, separator, columns);
            best = other.positions.size() > best.positions.size() ? other : best;
        }
        return best;
    }

    static Header of(String line, char separator, Columns<?> columns) {
        List<String> headings = split(line, separator);
        Map<String, Integer> positions = new HashMap<>();
        for (int i = 0; i < headings.size(); i++) {
            String column = columns.named(headings.get(i));
            if (column != null) {
                positions.put(column, i);
            }
        }
        return new Header(separator, headings, positions);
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

    List<String> missing(Columns<?> columns) {
        return columns.required().stream()
                .filter(column -> !positions.containsKey(column))
                .toList();
    }

    void checkUnique(Columns<?> columns) {
        for (int i = 0; i < headings.size(); i++) {
            String column = columns.named(headings.get(i));
            if (column != null && !Objects.equals(positions.get(column), i)) {
                throw new Refusal("the header has it twice; rename or remove one").at("column " + column);
            }
        }
    }

    Cells cells(List<String> fields, Spelling spelling, @Nullable Instant arrival) {
        String last = fields.get(fields.size() - 1);
        if (Text.isCut(last)) {
            Text.intact(last, spelling);
        }
        // An unquoted 6,42 would shift every later column, and might still parse.
        if (fields.size() > headings.size() && !isBlank(fields.subList(headings.size(), fields.size()))) {
            throw new Refusal("it has " + fields.size() + " cells for " + headings.size()
                    + " columns; put quotes around a value that holds the separator");
        }
        Function<String, @Nullable Object> values = column -> {
            Integer position = positions.get(column);
            return position == null || position >= fields.size() ? null : fields.get(position);
        };
        return new Cells(values, spelling, separator == ';' ? Decimal.COMMA : Decimal.POINT, arrival);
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
