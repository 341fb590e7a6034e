package flinkjoins.lookup.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import flinkjoins.lookup.Database;
import flinkjoins.rows.BadInputException;
import java.net.URLDecoder;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes the password out of a JDBC URL before any driver, pool or message has seen the URL. */
final class JdbcUrl {
    /** PostgreSQL's way to write it, and H2's. */
    private static final Pattern PASSWORD = Pattern.compile("(?i)(?<=[?&])password=([^&]*)&?|;password=([^;]*)");

    private static final Pattern OTHER_SECRET = Pattern.compile("(?i)(pass\\w*|pwd)\\s*=|//[^?;]*@");

    private JdbcUrl() {}

    /** Takes the URL, and the password to use if the URL has none. No refusal quotes the URL. */
    static Database parse(String url, @Nullable String otherwise) {
        Matcher given = PASSWORD.matcher(url);
        String password = !given.find() ? otherwise : given.group(1) != null ? decoded(given.group(1)) : given.group(2);
        String rest = given.replaceFirst("").replaceFirst("[?&]$", "");
        if (OTHER_SECRET.matcher(rest).find()) {
            throw refusal("write the user as ?user=NAME, and put the password in the variable JDBC_PASSWORD");
        }
        try {
            DriverManager.getDriver(rest);
        } catch (SQLException e) {
            throw refusal("no driver takes this URL; write it like jdbc:postgresql://HOST:PORT/DATABASE?user=NAME,"
                    + " or add your database's driver to lesson-lookup-join/pom.xml");
        }
        return new Database(rest, password);
    }

    private static String decoded(String password) {
        try {
            return URLDecoder.decode(password, UTF_8);
        } catch (IllegalArgumentException e) {
            throw refusal("write a % in the password as %25, or put the password in the variable JDBC_PASSWORD");
        }
    }

    private static BadInputException refusal(String cure) {
        return new BadInputException(cure).at("--jdbc-url");
    }
}
