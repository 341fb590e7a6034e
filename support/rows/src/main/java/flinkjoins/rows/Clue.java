package flinkjoins.rows;

import java.util.regex.Pattern;

/** What a cell with only one reading shows of how its column is written. Clues settle the cells that have two. */
enum Clue {
    DECIMAL_POINT(number("\\.", ",")),
    DECIMAL_COMMA(number(",", "\\.")),
    DAY_FIRST("(1[3-9]|[23]\\d)[-/. ]{1,2}(0?\\d|1[0-2])[-/., ]{1,2}\\d{4}.*"),
    MONTH_FIRST("(0?\\d|1[0-2])[-/. ]{1,2}(1[3-9]|[23]\\d)[-/., ]{1,2}\\d{4}.*"),
    /** Digits that are not a date, so that 20240305 in the same column may not be a date either. */
    COUNT("(?!" + Times.DIGIT_DATE + "$)\\d+");

    private final Pattern cell;

    Clue(String cell) {
        this.cell = Pattern.compile(cell);
    }

    /** A number shows its decimal mark by having it, or by having the other mark more than once. */
    private static String number(String mark, String other) {
        String thousands = "[1-9]\\d{0,2}(?:[" + other + "'’\\h]\\d{2,3}){0,6}";
        return "(?!" + Numbers.EITHER_WAY + "$)[+−-]?(?:(?:\\d*+|" + thousands + ")" + mark
                + "\\d*+(?<=\\d|\\d.)(?:[eE][+-]?\\d++)?|" + thousands + other + "\\d{2,3}" + other + "\\d{3})";
    }

    /** A JSON number always has a point, so it says nothing of the marks in its column's strings. */
    boolean isIn(Object value) {
        return (value instanceof String || this == COUNT)
                && cell.matcher(Text.strip(value.toString())).matches();
    }
}
