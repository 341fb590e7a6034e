package flinkjoins.sql.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads the lesson's {@code .sql} files, and writes what options put into them. */
public final class SqlText {
    /** Text in quotes, a comment, a semicolon, or a run of anything else. */
    private static final Pattern TOKEN = Pattern.compile("'[^']*+'|`[^`]*+`|--.*+|(?s:/\\*.*?\\*/)|[^'`;/-]++|(?s:.)");

    private SqlText() {}

    /** The text of {@code src/main/resources/sql/NAME.sql}. */
    public static String named(String name) {
        String file = "/sql/" + name + ".sql";
        try (InputStream in = requireNonNull(SqlText.class.getResourceAsStream(file), file)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Splits a script at its semicolons, as Flink takes one statement at a time. */
    public static List<String> statements(String script) {
        List<String> statements = new ArrayList<>();
        StringBuilder statement = new StringBuilder();
        boolean hasWords = false;
        for (MatchResult match : TOKEN.matcher(script + "\n;").results().toList()) {
            String token = match.group();
            if (!token.equals(";")) {
                statement.append(token);
                hasWords |= !token.isBlank() && !token.startsWith("--") && !token.startsWith("/*");
            } else {
                if (hasWords) {
                    statements.add(statement.toString().strip());
                }
                statement.setLength(0);
                hasWords = false;
            }
        }
        return statements;
    }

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
