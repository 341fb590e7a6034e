package flinkjoins.rows;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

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

    public static <T> Columns<T> of(String required, Parser<T> parser) {
        return new Columns<>(List.of(required.split(",")), List.of(), parser);
    }

    public Columns<T> withOptional(String... columns) {
        return new Columns<>(required, List.of(columns), parser);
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
        StringBuilder letters = new StringBuilder();
        heading.codePoints().filter(Character::isLetterOrDigit).forEach(letters::appendCodePoint);
        return IntStream.range(0, size())
                .filter(i -> name(i).equalsIgnoreCase(letters.toString()))
                .findFirst()
                .orElse(-1);
    }

    @Override
    public String toString() {
        return String.join(",", required);
    }
}
