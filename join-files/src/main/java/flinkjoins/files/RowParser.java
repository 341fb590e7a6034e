package flinkjoins.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import flinkjoins.rows.BadInputException;
import flinkjoins.rows.Cells;
import flinkjoins.rows.Columns;
import flinkjoins.rows.JsonLine;
import flinkjoins.runner.rule.TracedRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes the rows of one file. The first reading only checks the cells and notes their names, since any line of JSON may
 * bring a new column. After {@link #finishChecking}, each row gets its cells.
 */
@SuppressWarnings("serial") // The collections are all serializable.
final class RowParser implements Columns.Parser<FileRow> {
    private static final long serialVersionUID = 1L;
    private static final int MOST_CSV_COLUMNS = 10_000;
    private static final byte[] NO_CELLS = {};

    private final String side;
    private final List<String> key;
    private final String time;
    private final JoinOptions.@Nullable Deletes deletes;
    private final PairFormat.Kind format;
    private final Map<String, Integer> positions = new LinkedHashMap<>();
    private boolean checked;

    RowParser(
            String side, List<String> key, String time, JoinOptions.@Nullable Deletes deletes, PairFormat.Kind format) {
        this.side = side;
        this.key = key;
        this.time = time;
        this.deletes = deletes;
        this.format = format;
    }

    Columns<FileRow> columns() {
        List<String> required = new ArrayList<>(key);
        required.add(time);
        if (deletes != null) {
            required.add(deletes.column());
        }
        return Columns.including(required, this);
    }

    /** Ends the first reading, and gives the columns for CSV output. A file without rows has only its headings. */
    List<String> finishChecking(List<String> headings) {
        if (positions.isEmpty()) {
            headings.stream().filter(name -> !name.isEmpty()).forEach(this::note);
        }
        checked = true;
        return List.copyOf(positions.keySet());
    }

    @Override
    public FileRow parse(Cells row) {
        boolean deleted = deletes != null
                && (row.has(deletes.column()) ? row.text(deletes.column()) : "").equals(deletes.value());
        return new FileRow(key(row), time(row), row.line(), deleted, checked ? write(row) : check(row));
    }

    private String key(Cells row) {
        String text = "";
        for (String column : key) {
            if (!row.has(column)) {
                return TracedRow.emptyKey(side + row.line());
            }
            String part = Csv.quoted(row.key(column));
            text = text.isEmpty() ? part : text + "," + part;
        }
        return text;
    }

    private long time(Cells row) {
        try {
            return row.time(time).toEpochMilli();
        } catch (BadInputException refusal) {
            throw row.has(time)
                    ? refusal
                    : new BadInputException(
                            refusal.getMessage() + "; --skip-bad-rows leaves out rows that have no time");
        }
    }

    private byte[] check(Cells row) {
        row.forEach((name, value) -> note(name));
        return NO_CELLS;
    }

    private void note(String name) {
        if (format == PairFormat.Kind.CSV && !positions.containsKey(name)) {
            if (positions.size() == MOST_CSV_COLUMNS) {
                throw new BadInputException("the file has more than 10,000 columns; leave out --format csv");
            }
            positions.put(name, positions.size());
        }
    }

    private byte[] write(Cells row) {
        if (format == PairFormat.Kind.JSONL) {
            JsonLine json = new JsonLine();
            row.forEach(json::with);
            return json.end().getBytes(UTF_8);
        }
        String[] cells = new String[positions.size()];
        Arrays.fill(cells, "");
        row.forEach((name, value) -> {
            Integer position = positions.get(name);
            if (position == null) {
                throw new BadInputException("the file has changed while it was being read; run again");
            }
            cells[position] = value == null ? "" : Csv.asText(value.toString());
        });
        return String.join(",", cells).getBytes(UTF_8);
    }
}
