package flinkjoins.rows;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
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
        List<String> names = new ArrayList<>();
        List<@Nullable Object> all = new ArrayList<>();
        json.forEach((name, value) -> {
            names.add(Text.intact(name, source.settings()));
            all.add(value);
        });
        Object[] values = new Object[columns.size()];
        List<Integer> indexes = columns.indexesOf(names);
        for (int i = 0; i < indexes.size(); i++) {
            int index = indexes.get(i);
            if (index >= 0 && all.get(i) != null) {
                if (values[index] != null) {
                    throw new BadInputException("it is given twice; remove one").at("column " + columns.name(index));
                }
                values[index] = all.get(i);
            }
        }
        return new Cells(source, values, names, all, arrival);
    }
}
