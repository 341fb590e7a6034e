package flinkjoins.files;

import java.util.regex.Pattern;

/** Writes CSV cells. */
final class Csv {
    private static final Pattern NUMBER = Pattern.compile("\\s*+[+-][\\d.,]*+([eE][+-]?+\\d++)?+%?+\\s*+");

    private Csv() {}

    /** A cell that a spreadsheet shows as it is. An apostrophe keeps it from running the text as a formula. */
    static String asText(String cell) {
        String start = cell.stripLeading();
        boolean formula = !start.isEmpty()
                && "=+-@".indexOf(start.charAt(0)) >= 0
                && !NUMBER.matcher(cell).matches();
        return quoted(formula ? "'" + cell : cell);
    }

    static String quoted(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            if (c == ',' || c == '"' || c == ';' || c < ' ') {
                return '"' + cell.replace("\"", "\"\"") + '"';
            }
        }
        return cell;
    }
}
