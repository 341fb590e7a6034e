package flinkjoins.rows;

import java.io.Serializable;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about how their input is written. Null means that they have not said, and then an ambiguous
 * value is refused.
 *
 * @param cutToMillis whether a row without a file may have a time with finer digits, which nothing can check
 * @param stampAll whether every row takes the time of its arrival, as it does in processing time
 */
public record ReadSettings(
        ZoneId zone,
        String encoding,
        @Nullable Unit timeUnit,
        @Nullable DateOrder dateOrder,
        @Nullable Decimal decimal,
        boolean cutToMillis,
        boolean stampAll)
        implements Serializable {

    /** UTF-8, and nothing said of ambiguous values. */
    public static ReadSettings plain(ZoneId zone, boolean stampAll) {
        return new ReadSettings(zone, "UTF-8", null, null, null, false, stampAll);
    }

    /** The same, but any time may have finer digits. */
    public ReadSettings cuttingToMillis() {
        return new ReadSettings(zone, encoding, timeUnit, dateOrder, decimal, true, stampAll);
    }

    /** Reads a time that stands alone, as in an option. */
    public Instant time(String text) {
        return new Times(text, this, clue -> false).read();
    }

    /** The unit of a time that is written as a number; each is a thousandth of the one before. */
    public enum Unit {
        S,
        MS,
        US,
        NS
    }

    /** Whether the day or the month comes first in a date that ends with its year. */
    public enum DateOrder {
        DMY,
        MDY
    }

    /** The mark between a number's whole part and its fraction. */
    public enum Decimal {
        POINT,
        COMMA
    }
}
