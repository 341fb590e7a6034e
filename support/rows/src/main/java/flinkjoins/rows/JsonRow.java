package flinkjoins.rows;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One JSON object, read as a row. */
public final class JsonRow {
    private JsonRow() {}

    public static <T> T parse(String line, Columns<T> columns, ReadSettings settings) {
        return columns.parser().parse(cells(line, Cells.Source.ofOneRow(columns, settings), null));
    }

    static Cells cells(String line, Cells.Source source, @Nullable Instant arrival) {
        if (Text.isCut(line)) {
            Text.intact(line, source.settings());
        }
        JsonText json = new JsonText(line);
        if (!json.isObject()) {
            throw new BadInputException("this is not one JSON object; write each row as {...} on a line of its own");
        }
        Columns<?> columns = source.columns();
        Object[] values = new Object[columns.size()];
        json.forEach((name, value) -> {
            int index = columns.indexOf(Text.intact(name, source.settings()));
            if (index >= 0 && value != null) {
                if (values[index] != null) {
                    throw new BadInputException("it is given twice; remove one").at("column " + columns.name(index));
                }
                values[index] = value;
            }
        });
        return new Cells(source, values, arrival);
    }
}
