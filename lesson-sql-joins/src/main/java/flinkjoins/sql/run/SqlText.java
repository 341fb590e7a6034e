package flinkjoins.sql.run;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;

/** Writes what options put into the lesson's queries. */
final class SqlText {

    private SqlText() {}

    /** For instance {@code - INTERVAL '0.499' SECOND}. */
    static String plus(long millis) {
        return (millis < 0 ? "- " : "+ ") + interval(Duration.ofMillis(millis).abs());
    }

    static String interval(Duration length) {
        // A literal's first field has two digits unless it says otherwise, and Flink allows it three.
        if (length.toSeconds() < 100) {
            return "INTERVAL '"
                    + BigDecimal.valueOf(length.toMillis(), 3)
                            .stripTrailingZeros()
                            .toPlainString() + "' SECOND";
        } else if (length.toDays() < 1_000) {
            return String.format(
                    Locale.ROOT,
                    "INTERVAL '%d %02d:%02d:%02d.%03d' DAY(3) TO SECOND(3)",
                    length.toDays(),
                    length.toHoursPart(),
                    length.toMinutesPart(),
                    length.toSecondsPart(),
                    length.toMillisPart());
        }
        return "INTERVAL '0.001' SECOND * " + length.toMillis();
    }
}
