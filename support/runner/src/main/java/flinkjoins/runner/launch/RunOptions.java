package flinkjoins.runner.launch;

import flinkjoins.rows.BadInputException;
import java.lang.reflect.Method;
import picocli.CommandLine.Option;

/** The options of every program. */
public final class RunOptions extends OptionGroup {
    private enum LogLevel {
        OFF,
        WARN,
        INFO,
        DEBUG
    }

    private static final int MOST_SUBTASKS = 32;

    @Option(
            names = "--check",
            description = "Run the recorded data, and show how the output differs from the golden file.")
    boolean check;

    @Option(names = "--parallelism", paramLabel = "N", description = "How many subtasks share the join, from 1 to 32.")
    int parallelism = 1;

    @Option(names = "--ui", description = "Serve Flink's web UI on this machine while the job runs.")
    boolean ui;

    @Option(
            names = "--log",
            paramLabel = "LEVEL",
            description = "Flink's own logging: off (default), warn, info or debug.")
    private LogLevel log = LogLevel.OFF;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    String golden = "default";

    /** Names the golden file that {@code --check} compares with. */
    public void checkAgainst(String name) {
        golden = name;
    }

    @Override
    protected void check() {
        if (parallelism < 1 || parallelism > MOST_SUBTASKS) {
            throw new BadInputException("--parallelism must be from 1 to " + MOST_SUBTASKS);
        }
    }

    /** The logger reads its settings once, and a lesson's static fields may have made it do that already. */
    void setLogLevel() throws ReflectiveOperationException {
        if (log != LogLevel.OFF && !Launcher.isOnCluster()) {
            System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", log.name());
            Method readSettings = Class.forName("org.slf4j.impl.SimpleLogger").getDeclaredMethod("init");
            readSettings.setAccessible(true);
            readSettings.invoke(null);
        }
    }
}
