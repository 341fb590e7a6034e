package flinkjoins.runner.launch;

import flinkjoins.rows.BadInputException;
import flinkjoins.rows.Durations;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.LocalStreamEnvironment;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** One run of a program: its command line, its Flink, {@code --check}, and how it ends. */
public final class Launcher {
    /** The part of a program that prints its results. */
    public interface Body {
        void run() throws Exception;
    }

    private final Terminal terminal = Terminal.current();
    private final RunOptions options = new RunOptions();
    private @Nullable LocalFlink flink;

    private Launcher() {}

    /** Reads the command line into the groups and into {@link RunOptions}. Ends the program if it is wrong. */
    public static Launcher start(String[] args, OptionGroup... groups) {
        Launcher launcher = new Launcher();
        CommandLine parser = parser(
                Stream.concat(Stream.of(groups), Stream.of(launcher.options)).toList());
        launcher.attempt(() -> {
            try {
                parser.parseArgs(args);
            } catch (ParameterException e) {
                List<String> alike = e instanceof UnmatchedArgumentException u ? u.getSuggestions() : List.of();
                // After a mistyped option, the message quotes the value too, and a URL may hold a password.
                String message = String.valueOf(e.getMessage()).replaceAll("(?is)(jdbc:|://|password).*", "$1...'");
                throw new BadInputException(message
                        + (alike.isEmpty()
                                ? "; --help lists the options"
                                : "; did you mean " + String.join(" or ", alike) + "?"));
            }
            launcher.options.setLogLevel();
            if (launcher.options.help) {
                String help = parser.getUsageMessage(CommandLine.Help.Ansi.OFF);
                launcher.terminal.print(help);
                throw launcher.terminal.exit(0, help);
            }
            launcher.terminal.watchProcess();
            OptionGroup.checkAll(parser.getCommandSpec());
            return parser;
        });
        return launcher;
    }

    private static CommandLine parser(List<OptionGroup> groups) {
        CommandSpec command = CommandSpec.create().name("PROGRAM");
        for (OptionGroup group : groups) {
            CommandSpec own = CommandSpec.forAnnotatedObject(group);
            groups.stream()
                    .filter(other -> other != group)
                    .flatMap(other -> other.displaces().stream())
                    .flatMap(name -> Stream.ofNullable(own.findOption(name)))
                    .forEach(own::remove);
            command.addMixin(group.getClass().getName(), own);
        }
        command.usageMessage()
                .sortOptions(false)
                .width(110)
                .abbreviateSynopsis(true)
                .description("Joins streams on Flink, and prints each result as a line.")
                .footer("%nA duration D is written 500ms, 20s, 5m, 1h or 1d. Formats and limits: docs/input.md");
        return new CommandLine(command)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .registerConverter(Duration.class, explained(Durations::parse))
                .registerConverter(ZoneId.class, explained(Launcher::zone))
                .registerConverter(Charset.class, explained(Launcher::charset));
    }

    /** Whether this program was started by {@code flink run} or from a cluster's web UI. */
    public static boolean isOnCluster() {
        return !(StreamExecutionEnvironment.getExecutionEnvironment() instanceof LocalStreamEnvironment);
    }

    public Terminal terminal() {
        return terminal;
    }

    /** A folder that is deleted when the program ends. */
    public Path folder() {
        return flink().folder();
    }

    /** The cluster's environment, or else that of a small Flink inside this JVM, with a job's own settings. */
    public StreamExecutionEnvironment environment(Configuration job) throws IOException {
        Configuration settings = new Configuration();
        if (!isOnCluster()) {
            flink().settings(options.ui).forEach(settings::setString);
        } else if (options.ui) {
            throw new BadInputException("--ui is for local runs; a cluster has a web UI of its own");
        }
        if (!isOnCluster() || options.isGiven("--parallelism")) {
            settings.setString("parallelism.default", Integer.toString(options.parallelism));
        }
        settings.addAll(job);
        return StreamExecutionEnvironment.getExecutionEnvironment(settings);
    }

    private LocalFlink flink() {
        if (flink == null) {
            flink = new LocalFlink(terminal);
            terminal.closeAtEnd(flink);
        }
        return flink;
    }

    /** Runs a step. If it fails, says why and ends the program. */
    public <T> T attempt(Callable<T> step) {
        try {
            return step.call();
        } catch (Exception | OutOfMemoryError e) {
            throw terminal.fail(e);
        }
    }

    /** Runs the rest of the program, and ends with the summary. With {@code --check}, compares what it prints. */
    public void run(Body body) {
        boolean succeeded = attempt(() -> {
            if (options.check) {
                return GoldenCheck.run(options.golden, terminal, body);
            }
            body.run();
            return true;
        });
        if (!succeeded) {
            throw terminal.exit(1, "the output differs from the golden file");
        }
        terminal.end();
    }

    private static ZoneId zone(String id) {
        try {
            return ZoneId.of(id).normalized();
        } catch (DateTimeException e) {
            throw new BadInputException("there is no zone " + id + "; write it like Asia/Shanghai or +08:00");
        }
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(
                    "there is no encoding " + name + "; write it like GBK, UTF-16LE or windows-1252");
        }
    }

    private static <T> CommandLine.ITypeConverter<T> explained(Function<String, T> parser) {
        return text -> {
            try {
                return parser.apply(text);
            } catch (BadInputException refusal) {
                throw new CommandLine.TypeConversionException(refusal.getMessage());
            }
        };
    }
}
