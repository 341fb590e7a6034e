package flinkjoins.sql.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import flinkjoins.common.rule.JoinType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;

/**
 * The text of a {@code .sql} file. Flink SQL has no parameters for a join's type or bounds, so the file has blanks like
 * {@code ${type}}. They take enums and numbers, and never text.
 *
 * @param needsVersions whether {@code rates} must be a versioned table
 * @param retracts whether it may take back a row that it has emitted
 */
public record Query(String sql, boolean needsVersions, boolean retracts) {

    /** Reads {@code sql/NAME.sql}, as a query on append-only tables that only ever adds rows. */
    public static Query named(String name) {
        String file = "/sql/" + name + ".sql";
        try (InputStream in = requireNonNull(Query.class.getResourceAsStream(file), file)) {
            return new Query(new String(in.readAllBytes(), UTF_8), false, false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Query onVersions() {
        return new Query(sql, true, retracts);
    }

    public Query retracting() {
        return new Query(sql, needsVersions, true);
    }

    public Query with(JoinType type) {
        return fill("type", type.name());
    }

    /** Fills a blank with an interval. */
    public Query with(String blank, long millis) {
        Duration length = Duration.ofMillis(millis).abs();
        // A literal's first field has two digits unless it says otherwise, and Flink allows it three.
        if (length.toSeconds() < 100) {
            String seconds = BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString();
            return fill(blank, "INTERVAL '" + seconds + "' SECOND");
        } else if (length.toDays() < 1_000) {
            return fill(
                    blank,
                    String.format(
                            Locale.ROOT,
                            "INTERVAL '%s%d %02d:%02d:%02d.%03d' DAY(3) TO SECOND(3)",
                            millis < 0 ? "-" : "",
                            length.toDays(),
                            length.toHoursPart(),
                            length.toMinutesPart(),
                            length.toSecondsPart(),
                            length.toMillisPart()));
        }
        return fill(blank, "INTERVAL '0.001' SECOND * " + millis);
    }

    private Query fill(String blank, String value) {
        return new Query(sql.replace("${" + blank + "}", value), needsVersions, retracts);
    }
}
