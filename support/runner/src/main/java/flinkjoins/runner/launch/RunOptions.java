package flinkjoins.runner.launch;

import flinkjoins.rows.BadInputException;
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

    /** It must be called before any of Flink's loggers is made. */
    void setLogLevel() {
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", log.name());
    }
}
