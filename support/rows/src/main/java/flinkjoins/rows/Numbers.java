package flinkjoins.rows;

import flinkjoins.rows.ReadSettings.Decimal;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers as people write them: 3319.07, 3319,07, 3,319.07, 3.319,07, 3 319,07. */
public final class Numbers {
    /** Such as 2.500, which has three places or is in the thousands. */
    static final String EITHER_WAY = "[+-]?[1-9]\\d{0,2}[.,]\\d{3}";

    private static final Pattern AMBIGUOUS = Pattern.compile(EITHER_WAY);
    /** Digits grouped in threes with one kind of mark, or as in India: 12,34,567. */
    private static final Pattern GROUPED =
            Pattern.compile("[+-]?[1-9](?:\\d{0,2}([.,'’\\h])\\d{3}(?:\\1\\d{3})*|\\d?(?:,\\d\\d)+,\\d{3})");

    private static final String TOO_LONG = "has too many digits; keep to 20 before the point and 18 after it";

    private Numbers() {}

    /** At least two places and no further trailing zeros, so that 6.2 and 6.200 both print as 6.20. */
    public static BigDecimal asMoney(BigDecimal number) {
        BigDecimal shortest = number.scale() > 2 ? number.stripTrailingZeros() : number;
        return shortest.scale() < 2 ? shortest.setScale(2) : shortest;
    }

    /** The column settles a number such as 2.500, or else the mark that the user has stated, or else the usual one. */
    static BigDecimal parse(String typed, @Nullable Decimal usual, @Nullable Decimal stated, Predicate<Clue> column) {
        // Nearly every amount is written like 3319.07, which needs no further care.
        int point = typed.length() - 3;
        if (point < 16
                && point > 0
                && digitsAt(typed, 0) == point
                && typed.charAt(point) == '.'
                && digitsAt(typed, point + 1) == 2) {
            long cents = Long.parseLong(typed, point + 1, point + 3, 10);
            return BigDecimal.valueOf(100 * Long.parseLong(typed, 0, point, 10) + cents, 2);
        } else if (typed.length() > 100) {
            throw BadInputException.of(typed, TOO_LONG);
        }
        // Word processors and Chinese keyboards have their own minus, digits and marks. But 10² is not 102.
        String ascii = Normalizer.normalize(typed, Normalizer.Form.NFKC).replace('−', '-');
        String text = ascii.equals(typed) || typed.matches(".*\\p{No}.*") ? typed : ascii;
        int mark = Math.max(text.lastIndexOf('.'), text.lastIndexOf(','));
        boolean hasPlaces = mark >= 0 && text.indexOf(text.charAt(mark)) == mark;
        if (mark == text.length() - 4 && AMBIGUOUS.matcher(text).matches()) {
            hasPlaces = (decimalMark(text, usual, stated, column) == Decimal.COMMA) == text.contains(",");
        }
        try {
            BigDecimal read = new BigDecimal(
                    hasPlaces ? ungrouped(text.substring(0, mark)) + "." + text.substring(mark + 1) : ungrouped(text));
            BigDecimal number = read.scale() > 18 ? read.stripTrailingZeros() : read;
            // 1e999999999 is quick to read, but any sum with it would take hours.
            if ((long) number.precision() - number.scale() > 20 || number.scale() > 18) {
                throw BadInputException.of(typed, TOO_LONG);
            }
            return number;
        } catch (NumberFormatException | ArithmeticException e) {
            throw BadInputException.of(typed, "is not a number; write it in digits, with no unit");
        }
    }

    /** The column comes before the option, which may be meant for another column or the other file. */
    private static Decimal decimalMark(
            String text, @Nullable Decimal usual, @Nullable Decimal stated, Predicate<Clue> column) {
        boolean point = column.test(Clue.DECIMAL_POINT);
        if (point != column.test(Clue.DECIMAL_COMMA)) {
            return point ? Decimal.POINT : Decimal.COMMA;
        } else if (stated != null) {
            return stated;
        } else if (!point && usual != null && (usual == Decimal.COMMA) == text.contains(",")) {
            return usual;
        }
        String both = point ? ", and its column has both decimal points and decimal commas" : "";
        throw BadInputException.of(
                text,
                "could have three places or be in the thousands" + both + "; add --decimal point or --decimal comma");
    }

    private static String ungrouped(String whole) {
        return !isDigits(whole) && GROUPED.matcher(whole).matches() ? whole.replaceAll("[^-\\d]", "") : whole;
    }

    static boolean isDigits(String text) {
        return !text.isEmpty() && digitsAt(text, 0) == text.length();
    }

    private static int digitsAt(String text, int start) {
        int at = start;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at - start;
    }
}
