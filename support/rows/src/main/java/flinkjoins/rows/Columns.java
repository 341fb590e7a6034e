package flinkjoins.rows;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The columns of one kind of row, and how to make a row of them.
 *
 * @param required in the order in which a typed line gives them
 * @param all the required columns and the optional ones
 */
public record Columns<T>(List<String> required, List<String> all, Parser<T> parser) implements Serializable {

    /** Makes a row, or throws the {@link BadInputException} that a cell gives. */
    public interface Parser<T> extends Serializable {
        T parse(Cells cells);
    }

    /** Reads one cell, as {@link Cells#key} does. */
    public interface CellParser extends Serializable {
        @Nullable
        Object parse(Cells cells, String column);
    }

    /**
     * A column for each component of a record, read according to its type. A component that is not required is null, zero
     * or an empty list in a row that lacks it.
     *
     * @param required such as "id,age=years,time", where the column age fills the component years
     */
    public static <T> Columns<T> of(Class<T> record, String required) {
        Map<String, String> byComponent = new LinkedHashMap<>();
        for (String column : required.split(",", -1)) {
            byComponent.put(column.replaceFirst(".*=", ""), column.replaceFirst("=.*", ""));
        }
        RecordParser<T> parser = RecordParser.of(record, byComponent);
        return new Columns<>(
                List.copyOf(byComponent.values()), List.copyOf(parser.cells().keySet()), parser);
    }

    /** Any columns, as long as these are among them. The parser gets them all from {@link Cells#forEach}. */
    public static <T> Columns<T> including(List<String> required, Parser<T> parser) {
        return new Columns<>(required, required, parser);
    }

    /** Reads one column of a record in another way. The parser is called even if the row lacks the column. */
    public Columns<T> reading(String column, CellParser cell) {
        RecordParser<T> record = (RecordParser<T>) parser;
        Map<String, CellParser> cells = new LinkedHashMap<>(record.cells());
        if (cells.put(column, cell) == null) {
            throw new IllegalArgumentException(record.type().getSimpleName() + " has no column " + column);
        }
        return new Columns<>(required, all, new RecordParser<>(record.type(), cells));
    }

    /** Reads a JSON object that stands alone, such as a record from Kafka. */
    public T fromJson(String object, ReadSettings settings) {
        return fromJson(object, new Cells.Origin(settings, null, 0, null));
    }

    T fromJson(String object, Cells.Origin origin) {
        return parser.parse(Cells.ofJson(object, Header.usual(this, ','), origin));
    }

    /** Whether a row takes all the columns of its file, so that t and T may be two columns. */
    boolean isOpen() {
        return !(parser instanceof RecordParser);
    }

    @Override
    public String toString() {
        return String.join(",", required);
    }
}
