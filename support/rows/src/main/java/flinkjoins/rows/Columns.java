package flinkjoins.rows;

import java.io.Serializable;
import java.util.List;

/**
 * The columns of one kind of row, and how to make a row of them.
 *
 * @param required in the order in which a typed line gives them
 */
public record Columns<T>(List<String> required, List<String> optional, Parser<T> parser) implements Serializable {

    /** Makes a row, or throws the {@link BadInputException} that a cell gives. */
    public interface Parser<T> extends Serializable {
        T parse(Cells cells);
    }

    /** Reads one cell, as {@link Cells#key} does. */
    public interface CellParser extends Serializable {
        Object parse(Cells cells, String column);
    }

    /**
     * A column for each component of a record, read according to its type. A component that is not required is null, zero
     * or an empty list in a row that lacks it.
     */
    public static <T> Columns<T> of(Class<T> record, String required) {
        List<String> names = List.of(required.split(","));
        RecordParser<T> parser = new RecordParser<>(record, names);
        return new Columns<>(
                names,
                parser.columns().stream().filter(name -> !names.contains(name)).toList(),
                parser);
    }

    public static <T> Columns<T> of(String required, Parser<T> parser) {
        return new Columns<>(List.of(required.split(",")), List.of(), parser);
    }

    public Columns<T> withOptional(String... columns) {
        return new Columns<>(required, List.of(columns), parser);
    }

    /** Reads one component of a record in another way. The parser is called even if the row lacks that column. */
    public Columns<T> reading(String component, CellParser cellParser) {
        return new Columns<>(required, optional, ((RecordParser<T>) parser).reading(component, cellParser));
    }

    int size() {
        return required.size() + optional.size();
    }

    String name(int index) {
        return index < required.size() ? required.get(index) : optional.get(index - required.size());
    }

    /** The index of the column that a heading names, or -1. Case and spacing do not matter: "Order No" is orderNo. */
    int indexOf(String heading) {
        for (int i = 0; i < size(); i++) {
            if (name(i).equals(heading)) {
                return i;
            }
        }
        for (int i = 0; i < size(); i++) {
            if (haveSameLetters(name(i), heading)) {
                return i;
            }
        }
        return -1;
    }

    private static boolean haveSameLetters(String a, String b) {
        int i = nextLetter(a, 0);
        int j = nextLetter(b, 0);
        boolean any = i < a.length();
        while (i < a.length() && a.regionMatches(true, i, b, j, 1)) {
            i = nextLetter(a, i + 1);
            j = nextLetter(b, j + 1);
        }
        return any && i == a.length() && j == b.length();
    }

    private static int nextLetter(String text, int from) {
        int at = from;
        while (at < text.length() && !Character.isLetterOrDigit(text.codePointAt(at))) {
            at++;
        }
        return at;
    }

    @Override
    public String toString() {
        return String.join(",", required);
    }
}
