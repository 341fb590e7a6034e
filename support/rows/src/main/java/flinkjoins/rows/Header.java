package flinkjoins.rows;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The headings of a CSV file or the names in a JSON object, matched with the columns that are wanted.
 *
 * @param meanings for each name, the column that it stands for, or "" if it is an extra one
 */
record Header(Columns<?> columns, char separator, List<String> names, List<String> meanings) {

    /** Case and spacing do not matter: "Order No" is orderNo. */
    static Header of(Columns<?> columns, char separator, List<String> names) {
        Map<String, String> byLetters = new HashMap<>();
        for (String column : columns.all()) {
            if (!columns.isOpen() || !names.contains(column)) {
                byLetters.putIfAbsent(letters(column), column);
            }
        }
        byLetters.remove("");
        List<String> meanings = names.stream()
                .map(name -> columns.all().contains(name) ? name : byLetters.getOrDefault(letters(name), ""))
                .toList();
        return new Header(columns, separator, names, meanings);
    }

    /** The required columns, in their order. */
    static Header usual(Columns<?> columns, char separator) {
        return new Header(columns, separator, columns.required(), columns.required());
    }

    private static String letters(String name) {
        StringBuilder letters = new StringBuilder();
        name.codePoints().filter(Character::isLetterOrDigit).forEach(letters::appendCodePoint);
        return letters.toString().toLowerCase(Locale.ROOT);
    }

    List<String> missing() {
        return columns.required().stream()
                .filter(column -> !meanings.contains(column))
                .toList();
    }

    /** The more of the columns a line has, and then the more headings, the likelier it is the header. */
    long likelihood() {
        return names.stream().filter(name -> !name.isEmpty()).count()
                - (long) Text.LONGEST_LINE * missing().size();
    }

    /** Refuses a header or a row that has a column twice. */
    Header unambiguous(String holder) {
        for (String column : columns.all()) {
            if (meanings.indexOf(column) != meanings.lastIndexOf(column)) {
                throw new BadInputException("the " + holder + " has it twice; rename or remove one").inColumn(column);
            }
        }
        return this;
    }

    /** The names that there are, and the one that is most like a column that is not there. */
    String alternativesTo(String missing) {
        List<String> shown = names.stream()
                .filter(name -> !name.isEmpty())
                .map(BadInputException::shortened)
                .toList();
        return String.join(", ", shown.subList(0, Math.min(30, shown.size())))
                + (shown.size() > 30 ? ", ..." : "")
                + shown.stream()
                        .filter(name -> likeness(name, missing) > 0)
                        .max(Comparator.comparingDouble(name -> likeness(name, missing)))
                        .map(name -> "; the nearest name is " + name)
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
}
