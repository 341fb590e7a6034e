package flinkjoins.rows;

import flinkjoins.rows.ReadSettings.Decimal;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers as people write them: 3319.07, 3319,07, 3,319.07, 3.319,07, 3 319,07. */
public final class Numbers {
    private static final int MOST_WHOLE_DIGITS = 20;
    private static final int MOST_PLACES = 18;
    private static final int LONGEST = 100;
    private static final Pattern EITHER_WAY = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern GROUPED = Pattern.compile("[+-]?\\d{1,3}([.,'’\\h]\\d{2,3})*[.,'’\\h]\\d{3}");

    private Numbers() {}

    /** At least two places and no further trailing zeros, so that 6.2 and 6.200 both print as 6.20. */
    public static BigDecimal asMoney(BigDecimal number) {
        BigDecimal shortest = number.scale() > 2 ? number.stripTrailingZeros() : number;
        return shortest.scale() < 2 ? shortest.setScale(2) : shortest;
    }

    /**
     * Reads a number.
     *
     * @param usual the decimal mark that this kind of file usually has
     * @param stated the mark that the user has named, if any
     */
    static BigDecimal parse(String text, Decimal usual, @Nullable Decimal stated) {
        if (text.length() > LONGEST) {
            throw tooLong(text);
        }
        if (hasTwoPlaces(text)) {
            return BigDecimal.valueOf(
                    Long.parseLong(text, 0, text.length() - 3, 10) * 100
                            + Long.parseLong(text, text.length() - 2, text.length(), 10),
                    2);
        }
        int at = Math.max(text.lastIndexOf('.'), text.lastIndexOf(','));
        if (at >= 0) {
            char mark = text.charAt(at);
            boolean foreign = (mark == ',') != ((stated == null ? usual : stated) == Decimal.COMMA);
            if (text.indexOf(mark) != at) {
                at = -1;
            } else if (foreign && EITHER_WAY.matcher(text).matches()) {
                if (stated == null) {
                    throw BadInputException.of(
                            text,
                            "could have three places or be in the thousands; add --decimal point or --decimal comma");
                }
                at = -1;
            }
        }
        try {
            String whole = ungrouped(at < 0 ? text : text.substring(0, at));
            return withinLimits(new BigDecimal(at < 0 ? whole : whole + "." + text.substring(at + 1)), text);
        } catch (NumberFormatException | ArithmeticException e) {
            throw BadInputException.of(text, "is not a number; write it in digits, with no unit");
        }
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
