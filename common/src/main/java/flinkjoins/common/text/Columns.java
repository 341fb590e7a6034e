package flinkjoins.common.text;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of one kind of row, and how to make a row of them.
 *
 * @param required in the order in which a typed line gives them
 */
public record Columns<T>(List<String> required, List<String> optional, Parser<T> parser) implements Serializable {

    /** Makes a row, or throws the {@link Refusal} that a cell gives. */
    public interface Parser<T> extends Serializable {
        T parse(Cells cells);
    }

    public static <T> Columns<T> of(String required, Parser<T> parser) {
        return new Columns<>(List.of(required.split(",")), List.of(), parser);
    }

    public Columns<T> withOptional(String... columns) {
        return new Columns<>(required, List.of(columns), parser);
    }

    /** The column that a heading names, whatever its case and spacing: "Order No" names orderNo. */
    @Nullable
    String named(String heading) {
        if (required.contains(heading) || optional.contains(heading)) {
            return heading;
        }
        StringBuilder letters = new StringBuilder();
        heading.codePoints().filter(Character::isLetterOrDigit).forEach(letters::appendCodePoint);
        return Stream.concat(required.stream(), optional.stream())
                .filter(letters.toString()::equalsIgnoreCase)
                .findFirst()
                .orElse(null);
    }

    @Override
    public String toString() {
        return String.join(",", required);
    }
}
