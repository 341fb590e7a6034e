package flinkjoins.rows;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * The columns of one kind of row, and how to make a row of them.
 *
 * @param required in the order in which a typed line gives them
 * @param open whether a row takes all the columns of its file, so that t and T may be two columns
 */
public record Columns<T>(List<String> required, List<String> optional, boolean open, Parser<T> parser)
        implements Serializable {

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
     *
     * @param required such as "id,age=years,time", where the column age fills the component years
     */
    public static <T> Columns<T> of(Class<T> record, String required) {
        List<String> names = List.of(required.replaceAll("=[^,]*", "").split(","));
        RecordParser<T> parser = new RecordParser<>(record, List.of(required.split(",")));
        return new Columns<>(
                names,
                parser.columns().stream().filter(name -> !names.contains(name)).toList(),
                false,
                parser);
    }

    public static <T> Columns<T> of(String required, Parser<T> parser) {
        return new Columns<>(List.of(required.split(",")), List.of(), false, parser);
    }

    /** Any columns, as long as these are among them. The parser gets them all from {@link Cells#forEach}. */
    public static <T> Columns<T> including(List<String> required, Parser<T> parser) {
        return new Columns<>(required.stream().distinct().toList(), List.of(), true, parser);
    }

    public Columns<T> withOptional(String... columns) {
        return new Columns<>(required, List.of(columns), open, parser);
    }

    /** Reads one column of a record in another way. The parser is called even if the row lacks the column. */
    public Columns<T> reading(String column, CellParser cellParser) {
        return new Columns<>(required, optional, open, ((RecordParser<T>) parser).reading(column, cellParser));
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

    /** The column indexes for a whole header. */
    List<Integer> indexesOf(List<String> headings) {
        List<Integer> indexes = new ArrayList<>(headings.size());
        for (String heading : headings) {
            int index = indexOf(heading);
            boolean another = open && index >= 0 && !name(index).equals(heading) && headings.contains(name(index));
            indexes.add(another ? -1 : index);
        }
        return indexes;
    }

    /** The columns that there are, and the one that is most like a column that is not there. */
    static String alternatives(String missing, List<String> names) {
        String shown =
                names.stream().limit(30).map(BadInputException::shortened).collect(joining(", "));
        return shown
                + (names.size() > 30 ? ", ..." : "")
                + names.stream()
                        .filter(name -> likeness(name, missing) > 0)
                        .max(Comparator.comparingDouble(name -> likeness(name, missing)))
                        .map(name -> "; the nearest name is " + BadInputException.shortened(name))
                        .orElse("");
    }

    /** How many pairs of neighbouring letters two names share, for their length. */
    private static double likeness(String a, String b) {
        String first = " " + a.toLowerCase(Locale.ROOT) + " ";
        String second = " " + b.toLowerCase(Locale.ROOT) + " ";
        double shared = IntStream.range(1, second.length())
                .filter(i -> first.contains(second.substring(i - 1, i + 1)))
                .count();
        return shared < 2 ? 0 : shared / (first.length() + second.length());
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
