package flinkjoins.rows;

import flinkjoins.rows.ReadSettings.Decimal;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers as people write them: 3319.07, 3319,07, 3,319.07, 3.319,07, 3 319,07. */
public final class Numbers {
    private static final int MOST_WHOLE_DIGITS = 20;
    private static final int MOST_PLACES = 18;
    private static final int LONGEST = 100;
    private static final Pattern EITHER_WAY = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");
    /** Digits grouped in threes with one kind of mark, or as in India: 12,34,567. */
    private static final Pattern GROUPED =
            Pattern.compile("[+-]?[1-9](?:\\d{0,2}([.,'’\\h])\\d{3}(?:\\1\\d{3})*|\\d?(?:,\\d\\d)+,\\d{3})");

    private Numbers() {}

    /** At least two places and no further trailing zeros, so that 6.2 and 6.200 both print as 6.20. */
    public static BigDecimal asMoney(BigDecimal number) {
        BigDecimal shortest = number.scale() > 2 ? number.stripTrailingZeros() : number;
        return shortest.scale() < 2 ? shortest.setScale(2) : shortest;
    }

    /**
     * Reads a number.
     *
     * @param usual the decimal mark that this kind of file usually has, if any
     * @param stated the mark that the user has named, if any
     * @param column what the other cells of the column show; asked only of a number such as 2.500
     */
    static BigDecimal parse(
            String text, @Nullable Decimal usual, @Nullable Decimal stated, Supplier<Set<Clue>> column) {
        if (text.length() > LONGEST) {
            throw tooLong(text);
        }
        if (hasTwoPlaces(text)) {
            return BigDecimal.valueOf(
                    Long.parseLong(text, 0, text.length() - 3, 10) * 100
                            + Long.parseLong(text, text.length() - 2, text.length(), 10),
                    2);
        }
        // Word processors and Chinese keyboards have their own minus, digits and marks.
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).replace('−', '-');
        if (!plain.equals(text) && text.chars().noneMatch(c -> Character.getType(c) == Character.OTHER_NUMBER)) {
            return parse(plain, usual, stated, column);
        }
        int at = decimalMark(text);
        if (at >= 0 && hasTwoReadings(text)) {
            Decimal mark = settled(text, usual, stated, column.get());
            at = (mark == Decimal.COMMA) == (text.charAt(at) == ',') ? at : -1;
        }
        try {
            String whole = ungrouped(at < 0 ? text : text.substring(0, at));
            return withinLimits(new BigDecimal(at < 0 ? whole : whole + "." + text.substring(at + 1)), text);
        } catch (NumberFormatException | ArithmeticException e) {
            throw BadInputException.of(text, "is not a number; write it in digits, with no unit");
        }
    }

    static @Nullable Clue clue(String text) {
        int last = Math.max(text.lastIndexOf('.'), text.lastIndexOf(','));
        if (last < 0 || hasTwoReadings(text)) {
            return null;
        }
        try {
            parse(text, null, null, Set::of);
        } catch (BadInputException notANumber) {
            return null;
        }
        return (text.charAt(last) == ',') == (decimalMark(text) >= 0) ? Clue.DECIMAL_COMMA : Clue.DECIMAL_POINT;
    }

    /** Where the last point or comma is, unless it is there more than once, and so stands between thousands. */
    private static int decimalMark(String text) {
        int at = Math.max(text.lastIndexOf('.'), text.lastIndexOf(','));
        return at >= 0 && text.indexOf(text.charAt(at)) == at ? at : -1;
    }

    private static boolean hasTwoReadings(String text) {
        return text.length() <= 8 && EITHER_WAY.matcher(text).matches();
    }

    /** The column comes before the option, which may be meant for another column or the other file. */
    private static Decimal settled(String text, @Nullable Decimal usual, @Nullable Decimal stated, Set<Clue> clues) {
        boolean point = clues.contains(Clue.DECIMAL_POINT);
        boolean comma = clues.contains(Clue.DECIMAL_COMMA);
        if (point != comma) {
            return point ? Decimal.POINT : Decimal.COMMA;
        } else if (stated != null) {
            return stated;
        } else if (!point && usual != null && (usual == Decimal.COMMA) == text.contains(",")) {
            return usual;
        }
        throw BadInputException.of(
                text,
                "could have three places or be in the thousands"
                        + (point ? ", and its column has both decimal points and decimal commas" : "")
                        + "; add --decimal point or --decimal comma");
    }

    /** Nearly every amount is written like 3319.07, which needs no further care. */
    private static boolean hasTwoPlaces(String text) {
        int point = text.length() - 3;
        return point < 16
                && isDigits(text, 0, point)
                && text.charAt(point) == '.'
                && isDigits(text, point + 1, text.length());
    }

    private static String ungrouped(String whole) {
        return whole.length() > 4 && !isDigits(whole) && GROUPED.matcher(whole).matches()
                ? whole.replaceAll("[^-\\d]", "")
                : whole;
    }

    static boolean isDigits(String text) {
        return isDigits(text, 0, text.length());
    }

    private static boolean isDigits(String text, int from, int to) {
        for (int i = from; i < to; i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return from < to;
    }

    /** 1e999999999 is quick to read, but any sum with it would take hours. */
    private static BigDecimal withinLimits(BigDecimal read, String text) {
        BigDecimal number = read.scale() > MOST_PLACES ? read.stripTrailingZeros() : read;
        if ((long) number.precision() - number.scale() > MOST_WHOLE_DIGITS || number.scale() > MOST_PLACES) {
            throw tooLong(text);
        }
        return number;
    }

    private static BadInputException tooLong(String text) {
        return BadInputException.of(
                text,
                "has too many digits; keep to " + MOST_WHOLE_DIGITS + " before the point and " + MOST_PLACES
                        + " after it");
    }
}
