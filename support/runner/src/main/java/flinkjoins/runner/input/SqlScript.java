package flinkjoins.runner.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import flinkjoins.rows.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads {@code .sql} files, for the lessons in Flink SQL. */
public final class SqlScript {
    /** Text in quotes, a comment, a semicolon, or a run of anything else. */
    private static final Pattern TOKEN = Pattern.compile("'[^']*+'|`[^`]*+`|--.*+|(?s:/\\*.*?\\*/)|[^'`;/-]++|(?s:.)");

    private SqlScript() {}

    /** The text of {@code src/main/resources/sql/NAME.sql}. */
    public static String named(String name) {
        String file = "/sql/" + name + ".sql";
        try (InputStream in = requireNonNull(SqlScript.class.getResourceAsStream(file), file)) {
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

    /** Whether a statement's first word, after any comments, is one of these. */
    public static boolean startsWith(String statement, String... keywords) {
        String first =
                statement.replaceAll("--.*|(?s:/\\*.*?\\*/)", " ").strip().split("\\W", 2)[0];
        return Stream.of(keywords).anyMatch(first::equalsIgnoreCase);
    }

    /** Flink's reason, in one line, for a statement that it cannot parse or plan. */
    public static BadInputException refusal(RuntimeException flinks) {
        // A failed validation wraps another, which has the reason.
        Throwable cause = flinks.getCause();
        Throwable reason = cause != null && cause.getClass() == flinks.getClass() ? cause : flinks;
        return new BadInputException("Flink refuses the query: "
                + String.valueOf(reason.getMessage()).lines().findFirst().orElse(""));
    }

    /** The text of the file that {@code --query} names. */
    public static String read(Path file) {
        try {
            String sql = Files.readString(file).replace("\uFEFF", "");
            List<String> statements = statements(sql);
            if (statements.isEmpty()) {
                throw new BadInputException("it has no query; end it with a SELECT").at("--query " + file);
            } else if (statements.stream().anyMatch(statement -> startsWith(statement, "SET", "RESET"))) {
                throw new BadInputException("SET and RESET are commands of Flink's SQL client; use a hint such as"
                                + " STATE_TTL, or tables.getConfig().set in the lesson's main")
                        .at("--query " + file);
            }
            return sql;
        } catch (IOException e) {
            throw new BadInputException("it cannot be read; name a file of SQL in UTF-8").at("--query " + file);
        }
    }
}
