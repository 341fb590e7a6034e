package flinkjoins.rows;

import org.jspecify.annotations.Nullable;

/** What a cell with only one reading tells of how its column is written. Clues settle the ambiguous cells. */
enum Clue {
    DECIMAL_POINT,
    DECIMAL_COMMA,
    DAY_FIRST,
    MONTH_FIRST,
    /** Digits that are not a date, so that 20240305 in the same column may not be a date either. */
    COUNT;

    static @Nullable Clue in(String cell) {
        Clue ofTime = Times.clue(cell);
        return ofTime != null ? ofTime : Numbers.clue(cell);
    }
}
