package flinkjoins.lookup.setup;

import static flinkjoins.lookup.setup.LookupData.FLIGHTS;
import static flinkjoins.lookup.setup.LookupData.PLANES;
import static java.util.Objects.requireNonNull;

import flinkjoins.lookup.Database;
import flinkjoins.lookup.Plane;
import flinkjoins.lookup.PlaneTable;
import flinkjoins.rows.BadInputException;
import flinkjoins.runner.Lesson;
import flinkjoins.runner.input.FileOrigin;
import flinkjoins.runner.launch.OptionGroup;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which database the lesson asks: the built-in one, filled from {@code --right}, or the learner's own. */
public final class DatabaseOptions extends OptionGroup {
    /** These write to standard error whatever --log says. A logger keeps its level only while it is referred to. */
    private static final List<Logger> SILENCED =
            List.of(Logger.getLogger("com.github.benmanes.caffeine"), Logger.getLogger("org.postgresql"));

    static {
        SILENCED.forEach(logger -> logger.setLevel(Level.OFF));
        // H2 reads this once, when it is first used.
        System.setProperty("h2.bindAddress", "127.0.0.1");
    }

    @Option(
            names = "--jdbc-url",
            paramLabel = "URL",
            description = "Ask your own database's table planes. The password may be in the variable JDBC_PASSWORD.")
    private @Nullable String url;

    @Option(
            names = "--latency",
            paramLabel = "D",
            description = "The built-in database takes this long over each query.")
    private Duration latency = Duration.ZERO;

    @Option(names = "--failures", paramLabel = "N", description = "The built-in database fails its first N queries.")
    private long failures;

    private final List<Plane> history = new ArrayList<>();
    private @Nullable DataStream<Plane> changes;

    @Override
    protected void check() {
        if (latency.isNegative() || latency.compareTo(Duration.ofMinutes(1)) > 0) {
            throw new BadInputException("--latency must be from 0s to 1m");
        } else if (failures < 0) {
            throw new BadInputException("--failures must not be negative");
        }
        Stream.of("--right", "--latency", "--failures", "--as-it-happened", "--check")
                .filter(option -> url != null && isGiven(option))
                .forEach(option -> {
                    throw new BadInputException(option + " is for the built-in database; leave it out, or --jdbc-url");
                });
    }

    /** Returns a database that answers. Call it after the flights have been read. */
    public Database open(Lesson lesson) {
        lesson.explainBy(new LookupRule(lesson.origin(FLIGHTS) instanceof FileOrigin));
        return lesson.attempt(() -> url == null ? startBuiltIn(lesson) : tryOut(url));
    }

    /** The rows of {@code --right}, oldest first. */
    List<Plane> history() {
        return history;
    }

    /** The same rows as a stream. A lookup does not read it, but explanations and pictures show it. */
    DataStream<Plane> changes() {
        return requireNonNull(changes);
    }

    private Database startBuiltIn(Lesson lesson) throws SQLException {
        if (!(lesson.origin(PLANES) instanceof FileOrigin<Plane> planes)) {
            throw new BadInputException("--right fills the database, and must be a file");
        }
        changes = lesson.read(PLANES);
        planes.file().forEach(alreadyReported -> {}, history::add);
        history.sort(Comparator.comparingLong(PLANES::timeOf));

        Obstacles obstacles = new Obstacles(latency, failures);
        BuiltInDatabase builtIn = new BuiltInDatabase(obstacles);
        lesson.closeAtEnd(builtIn);
        if (areGiven()) {
            lesson.closeAtEnd(() -> lesson.say(obstacles.describe()));
        }
        if (!isGiven("--as-it-happened")) {
            BuiltInDatabase.write(builtIn.database(), history);
        }
        return builtIn.database();
    }

    /** One lookup before Flink starts turns a wrong address, password or table into a message of one line. */
    private static Database tryOut(String url) {
        Database database = JdbcUrl.parse(url, System.getenv("JDBC_PASSWORD"));
        try (PlaneTable table = new PlaneTable(database, 1)) {
            table.find("N768US");
            return database;
        } catch (SQLException e) {
            throw new BadInputException(String.valueOf(e.getMessage()).replaceAll("\\s+", " ")).at(database.url());
        }
    }
}
