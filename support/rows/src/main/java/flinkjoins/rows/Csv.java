package flinkjoins.rows;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** CSV as people save it. */
final class Csv {
    private Csv() {}

    static CsvReader.CsvReaderBuilder dialect(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false)
                .maxBufferSize(2 * Text.LONGEST_LINE);
    }

    /** The cells of a text's first row, which may span lines; none if its quotes do not pair up. */
    static List<String> firstRow(String text, char separator) {
        try {
            return dialect(separator).ofCsvRecord(text).iterator().next().getFields();
        } catch (CsvParseException e) {
            return List.of();
        }
    }

    /** Reads a text's first row as a header, with the separator that suits it best. */
    static Header header(String text, Columns<?> columns) {
        return Stream.of(',', ';', '\t', '|')
                .map(separator -> header(firstRow(text, separator), separator, columns))
                .max(Comparator.comparingLong(Header::likelihood))
                .orElseThrow();
    }

    /** A heading that comes again gets a number. */
    private static Header header(List<String> cells, char separator, Columns<?> columns) {
        List<String> headings = cells.stream().map(Text::strip).toList();
        Set<String> taken = new HashSet<>(headings);
        Map<String, Integer> counts = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (String heading : headings) {
            int count = counts.merge(heading, 1, Integer::sum);
            String name = count == 1 || heading.isEmpty() ? heading : heading + "_" + count;
            while (!name.equals(heading) && !taken.add(name)) {
                name += "_";
            }
            names.add(name);
        }
        return new Header(
                columns,
                separator,
                names,
                Header.of(columns, separator, headings).meanings());
    }

    /** Two stray quotes make one cell of the lines between them. This counts those lines, if any is a whole row. */
    static int swallowedLines(List<String> cells, Header header, Predicate<List<String>> isRow) {
        if (!any(cells, Csv::spansLines)) {
            return 0;
        }
        List<List<String>> lines = cells.stream()
                .map(cell -> spansLines(cell) ? cell.replace(header.separator(), '\0') : cell)
                .collect(Collectors.joining("\0"))
                .lines()
                .map(line -> List.of(line.split("\0", -1)))
                .toList();
        int width = header.names().size();
        // The last line of any first cell looks like a row, so it counts only if the first line is as long as one.
        int end = lines.size() - (lines.getFirst().size() >= width ? 0 : 1);
        boolean hasRow = lines.stream().limit(end).skip(1).anyMatch(line -> line.size() >= width && isRow.test(line));
        return hasRow ? lines.size() - 1 : 0;
    }

    private static boolean spansLines(String cell) {
        return cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0;
    }

    static boolean isBlank(List<String> cells) {
        return !any(cells, cell -> !Text.strip(cell).isEmpty());
    }

    /** This is asked of every row, and is faster than a stream. */
    private static boolean any(List<String> cells, Predicate<String> test) {
        for (String cell : cells) {
            if (test.test(cell)) {
                return true;
            }
        }
        return false;
    }
}
