package flinkjoins.sql.run;

import flinkjoins.joins.JoinType;
import flinkjoins.runner.rule.Bounds;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;

/** Writes what options put into the lesson's queries. */
final class SqlText {

    private SqlText() {}

    static String withType(String sql, JoinType type) {
        return sql.replaceFirst("(?m)^(\\w+ )?JOIN", type + " JOIN");
    }

    /** BETWEEN includes both its ends, so an exclusive bound moves inwards by a millisecond. */
    static String withBounds(String sql, Bounds bounds) {
        return sql.replaceFirst(
                "BETWEEN (\\S+) .*", "BETWEEN $1 " + plus(bounds.least()) + " AND $1 " + plus(bounds.most()));
    }

    static String withWindows(String sql, Duration size) {
        return sql.replaceAll("INTERVAL '[^']*' \\w+", interval(size));
    }

    /** One more line for the temporal join's condition. */
    static String maxAge(Duration age) {
        return " AND r.`time` >= o.`time` - " + interval(age) + "\n";
    }

    /** For instance {@code - INTERVAL '0.499' SECOND}. */
    private static String plus(long millis) {
        return (millis < 0 ? "- " : "+ ") + interval(Duration.ofMillis(millis).abs());
    }

    private static String interval(Duration length) {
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
