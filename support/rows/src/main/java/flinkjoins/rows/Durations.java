package flinkjoins.rows;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as the command line and the messages write them. */
public final class Durations {
    private static final Pattern WRITTEN = Pattern.compile("([+-]?\\d{1,15}) ?(ms|s|m|h|d)");
    private static final List<String> UNITS = List.of("d", "h", "m", "s", "ms");
    private static final long[] MILLIS = {86_400_000, 3_600_000, 60_000, 1_000, 1};
    private static final long MOST_DAYS = 36_500;

    private Durations() {}

    public static Duration parse(String text) {
        Matcher written = WRITTEN.matcher(text.equals("0") ? "0ms" : text.toLowerCase(Locale.ROOT));
        if (!written.matches()) {
            throw BadInputException.of(
                    text, "is not a duration; write a whole number and a unit, as in 500ms, 20s, 5m, 1h, 1d");
        }
        long amount = Long.parseLong(written.group(1));
        long unit = MILLIS[UNITS.indexOf(written.group(2))];
        if (Math.abs(amount) > MOST_DAYS * MILLIS[0] / unit) {
            throw BadInputException.of(text, "is too long; give at most " + MOST_DAYS + "d");
        }
        return Duration.ofMillis(amount * unit);
    }

    /** As {@link #format}, but rounded to the second from a minute up, to the minute from an hour, and to the hour from two days. */
    public static String roughly(long millis) {
        long size = Math.abs(millis);
        long unit =
                size >= 2 * MILLIS[0] ? MILLIS[1] : size >= MILLIS[1] ? MILLIS[2] : size >= MILLIS[2] ? MILLIS[3] : 1;
        return format(Math.round((double) millis / unit) * unit);
    }

    /** Exact, in the largest units that read well: 733 ms, 20 s, 12.345 s, 90 min, 13 h 29 min. */
    public static String format(long millis) {
        if (millis == 0 || (Math.abs(millis) < 10_000 && millis % 1_000 != 0)) {
            return millis + " ms";
        }
        for (int i = 0; i < 3; i++) {
            String whole = millis / MILLIS[i] + " " + UNITS.get(i).replace("m", "min");
            if (millis % MILLIS[i] == 0) {
                return whole;
            } else if (Math.abs(millis) >= (i < 2 ? 2 : 5) * MILLIS[i]) {
                return whole + " " + format(Math.abs(millis % MILLIS[i]));
            }
        }
        return BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString() + " s";
    }
}
