package flinkjoins.runner.launch;

import flinkjoins.rows.BadInputException;
import flinkjoins.rows.Durations;
import java.lang.reflect.Method;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The options of every program, and the reading of a command line that has these and a program's own. */
final class RunOptions extends OptionGroup {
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
    private boolean help;

    String golden = "default";

    /** Fills in and checks all groups. Returns the help instead, if that is asked for. */
    Optional<String> parse(String[] args, OptionGroup... others) throws ReflectiveOperationException {
        CommandSpec command =
                combine(Stream.concat(Stream.of(others), Stream.of(this)).toList());
        command.usageMessage()
                .sortOptions(false)
                .width(110)
                .abbreviateSynopsis(true)
                .description("Joins streams on Flink, and prints each result as a line.")
                .footer("%nA duration D is written 500ms, 20s, 5m, 1h or 1d. Formats and limits: docs/input.md");
        CommandLine parser = new CommandLine(command)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false);
        read(parser, Duration.class, Durations::parse, (_, e) -> String.valueOf(e.getMessage()));
        read(
                parser,
                ZoneId.class,
                id -> ZoneId.of(id).normalized(),
                (id, _) -> "there is no zone " + id + "; write it like Asia/Shanghai or +08:00");
        read(
                parser,
                Charset.class,
                Charset::forName,
                (name, _) -> "there is no encoding " + name + "; write it like GBK, UTF-16LE or windows-1252");
        try {
            parser.parseArgs(args);
        } catch (ParameterException e) {
            List<String> alike = e instanceof UnmatchedArgumentException u ? u.getSuggestions() : List.of();
            // After a mistyped option, the message quotes the value too, and a URL may hold a password.
            String message = String.valueOf(e.getMessage()).replaceAll("(?is)(jdbc:|://|password).*", "$1...'");
            throw new BadInputException(message + "; "
                    + (alike.isEmpty()
                            ? "--help lists the options"
                            : "did you mean " + String.join(" or ", alike) + "?"));
        }
        if (help) {
            return Optional.of(parser.getUsageMessage(CommandLine.Help.Ansi.OFF));
        }
        setLogLevel();
        groups().forEach(OptionGroup::check);
        return Optional.empty();
    }

    private static <T> void read(
            CommandLine parser, Class<T> type, Function<String, T> reader, BiFunction<String, Exception, String> cure) {
        parser.registerConverter(type, text -> {
            try {
                return reader.apply(text);
            } catch (RuntimeException e) {
                throw new CommandLine.TypeConversionException(cure.apply(text, e));
            }
        });
    }

    @Override
    protected void check() {
        if (parallelism < 1 || parallelism > MOST_SUBTASKS) {
            throw new BadInputException("--parallelism must be from 1 to " + MOST_SUBTASKS);
        }
    }

    /** The logger reads its settings once, and a lesson's static fields may have made it do that already. */
    private void setLogLevel() throws ReflectiveOperationException {
        if (log != LogLevel.OFF && !Launcher.isOnCluster()) {
            System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", log.name());
            Method readSettings = Class.forName("org.slf4j.simple.SimpleLogger").getDeclaredMethod("init");
            readSettings.setAccessible(true);
            readSettings.invoke(null);
        }
    }
}
