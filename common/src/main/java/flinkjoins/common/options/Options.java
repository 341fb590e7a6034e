package flinkjoins.common.options;

import flinkjoins.common.rule.Rule;
import flinkjoins.rows.BadInputException;
import flinkjoins.rows.Durations;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every lesson. A subclass adds those of its join. */
@Command(
        sortOptions = false,
        usageHelpWidth = 110,
        abbreviateSynopsis = true,
        description = "Joins two streams on Flink, and prints each result as a line of JSON.",
        footer = "%nA duration D is written 500ms, 20s, 5m, 1h or 1d. Formats and limits: docs/input.md")
public abstract class Options {

    /** How much Flink logs. */
    public enum LogLevel {
        OFF,
        WARN,
        INFO,
        DEBUG
    }

    private static final int MOST_SUBTASKS = 32;

    @Mixin
    public final InputOptions input = new InputOptions();

    @Mixin
    public final ExplainOptions explain = new ExplainOptions();

    @Option(
            names = "--check",
            description = "Run the recorded data, and show how the output differs from the golden file.")
    public boolean check;

    @Option(names = "--parallelism", paramLabel = "N", description = "How many subtasks share the join, from 1 to 32.")
    private @Nullable Integer parallelism;

    @Option(names = "--ui", description = "Serve Flink's web UI on this machine while the job runs.")
    public boolean ui;

    @Option(
            names = "--log",
            paramLabel = "LEVEL",
            description = "Flink's own logging: off (default), warn, info or debug.")
    public LogLevel log = LogLevel.OFF;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    public boolean help;

    /** What the join has to say about itself once it is built, such as its plan. It goes to standard error. */
    public final List<String> notes = new ArrayList<>();

    /** What the join asks of two rows' times, as these options have set it. Refuses options that make no join. */
    public abstract Rule rule();

    /** Whether rows reach the join strictly one by one, with the inputs held open afterwards. */
    public boolean isScripted() {
        return false;
    }

    /** Whether the join goes by the machine's clock, and not by the rows' times. */
    public boolean isProcessingTime() {
        return false;
    }

    /** The name of the golden file that {@code --check} compares with. */
    public String golden() {
        return "default";
    }

    public final void refuseCheckOfOtherRows() {
        if (check && !input.isRecorded()) {
            throw new BadInputException("--check runs the recorded data; leave out --left, --right and --live");
        }
    }

    public int parallelism() {
        int subtasks = parallelism != null ? parallelism : isProcessingTime() ? 3 : 1;
        if (subtasks < 1 || subtasks > MOST_SUBTASKS) {
            throw new BadInputException("--parallelism must be from 1 to " + MOST_SUBTASKS);
        }
        return subtasks;
    }

    /** A parser that fills in any object with picocli annotations, and knows how the course writes durations and zones. */
    public static CommandLine parser(Object options) {
        return new CommandLine(options)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .registerConverter(Duration.class, explained(Durations::parse))
                .registerConverter(ZoneId.class, explained(Options::zone))
                .registerConverter(Charset.class, explained(Options::charset));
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
