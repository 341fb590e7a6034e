package flinkjoins.cdc.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import flinkjoins.rows.BadInputException;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import org.postgresql.Driver;

/** A JDBC URL, taken apart for the two connectors. No message quotes it, and no URL made here holds the password. */
final class PostgresUrl {
    /** The driver would log a URL that it cannot read, password and all. */
    private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

    private final String host;
    private final String port;
    private final String database;
    private final String user;
    private final String password;
    private final Map<String, String> settings = new TreeMap<>();

    PostgresUrl(String url) {
        DRIVER_LOG.setLevel(Level.OFF);
        Properties parts = requireNonNullElse(Driver.parseURL(url, null), new Properties());
        parts.stringPropertyNames().forEach(name -> settings.put(name, parts.getProperty(name)));
        host = take("PGHOST", "");
        port = take("PGPORT", "");
        database = take("PGDBNAME", "");
        user = take("user", System.getProperty("user.name"));
        password = take("password", requireNonNullElse(System.getenv("PGPASSWORD"), ""));
        // Flink CDC puts the host and the database into a URL of its own, as they are.
        if (!host.matches("[\\w.-]+|\\[[\\p{XDigit}:]+]") || !database.matches("[\\p{L}\\w-]+")) {
            throw new BadInputException("write --postgres as jdbc:postgresql://HOST:PORT/DATABASE?user=NAME, with one"
                    + " host, and only letters, digits, _ and - in the database's name");
        } else if ((user + settings).toLowerCase(Locale.ROOT).contains("password=")) {
            throw new BadInputException("give the password in the variable PGPASSWORD, or in the URL as &password=...");
        }
    }

    private String take(String setting, String otherwise) {
        return requireNonNullElse(settings.remove(setting), otherwise);
    }

    Connection connect() throws SQLException {
        Properties login = new Properties();
        login.putAll(Map.of("user", user, "password", password));
        return new Driver().connect(withoutLogin(), login);
    }

    /** The options of a {@code postgres-cdc} table. */
    Map<String, String> forSource(String slot) {
        Map<String, String> options = new HashMap<>(Map.of("hostname", host, "port", port, "database-name", database));
        options.putAll(Map.of("username", user, "password", password, "slot.name", slot));
        settings.forEach((name, value) -> options.put("debezium.database." + name, value));
        return options;
    }

    /** The options of a {@code jdbc} table. */
    Map<String, String> forSink(String table) {
        return Map.of("url", withoutLogin(), "username", user, "password", password, "table-name", table);
    }

    private String withoutLogin() {
        return "jdbc:postgresql://" + host + ":" + port + "/" + database
                + settings.entrySet().stream()
                        .map(setting -> setting.getKey() + "=" + URLEncoder.encode(setting.getValue(), UTF_8))
                        .collect(Collectors.joining("&", settings.isEmpty() ? "" : "?", ""));
    }
}
