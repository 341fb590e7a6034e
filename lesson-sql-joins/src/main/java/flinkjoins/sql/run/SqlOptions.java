package flinkjoins.sql.run;

import flinkjoins.common.options.AsOfOptions;
import flinkjoins.common.options.OuterIntervalOptions;
import flinkjoins.common.options.WindowChoice;
import flinkjoins.common.rule.LocalDayWindows;
import flinkjoins.common.rule.Rule;
import flinkjoins.common.rule.WindowRule;
import flinkjoins.rows.BadInputException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Chooses a query, and fills in its blanks. */
public final class SqlOptions extends OuterIntervalOptions {

    /** Each kind of join, with the options that not all the others have. */
    @SuppressWarnings("ImmutableEnumChecker")
    enum Join {
        INTERVAL("--lower", "--upper", "--exclusive", "--max-delay"),
        WINDOW("--window", "--max-delay"),
        TEMPORAL("--max-age", "--max-delay"),
        REGULAR("--changelog"),
        ACCIDENTAL("--lower", "--upper", "--exclusive", "--changelog");

        private final List<String> options;

        Join(String... options) {
            this.options = List.of(options);
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(
            names = "--join",
            paramLabel = "KIND",
            description = "interval (default), window, temporal or regular; or accidental, the interval query without"
                    + " its time attribute.")
    Join join = Join.INTERVAL;

    @Option(
            names = "--window",
            paramLabel = "tumbling:D",
            description = "A window join's windows. Default: tumbling:1s.")
    private String window = "tumbling:1s";

    @Option(
            names = "--max-age",
            paramLabel = "D",
            description = "The oldest that a temporal join's rate may be. Default: no limit.")
    private @Nullable Duration maxAge;

    @Option(
            names = "--changelog",
            description =
                    "Feed a regular join one row at a time, and print each insert and delete, not the final rows.")
    private boolean changelog;

    @Option(names = "--plan", description = "Show the query and Flink's plan for it on standard error.")
    boolean plan;

    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec command;

    /** How far out of order the rows of either side may be, in milliseconds. */
    long disorder;

    /** Passes a side's delay on, and remembers it: the sorting of results must wait that much longer. */
    public Duration noteDelay(Duration maxDelay) {
        disorder = Math.max(disorder, maxDelay.toMillis());
        return maxDelay;
    }

    public Query query() {
        Query query = Query.named(maxAge == null ? join.toString() : "temporal-max-age")
                .with(type());
        return switch (join) {
            case INTERVAL -> withBounds(query);
            case WINDOW -> query.with("size", windowSize());
            case TEMPORAL -> (maxAge == null ? query : query.with("maxAge", maxAge.toMillis())).onVersions();
            case REGULAR -> query.retracting();
            case ACCIDENTAL -> withBounds(query).retracting();
        };
    }

    /** BETWEEN includes both its ends, so an exclusive bound moves inwards by a millisecond. */
    private Query withBounds(Query query) {
        return query.with("lower", bounds().least()).with("upper", bounds().most());
    }

    @Override
    public Rule rule() {
        Arrays.stream(Join.values())
                .flatMap(other -> other.options.stream())
                .filter(option -> !join.options.contains(option))
                .filter(command.commandLine().getParseResult()::hasMatchedOption)
                .findFirst()
                .ifPresent(option -> {
                    throw new BadInputException(option + " does not apply to --join " + join + "; leave it out");
                });
        return switch (join) {
            case INTERVAL -> bounds();
            case WINDOW -> windowRule();
            case TEMPORAL -> AsOfOptions.rule(type(), maxAge);
            case REGULAR -> new RegularRule(null);
            case ACCIDENTAL -> new RegularRule(bounds());
        };
    }

    WindowAssigner<Object, TimeWindow> windows() {
        return WindowChoice.parse(window, input.zone(), false);
    }

    /** SQL counts in local time, where every day has 24 hours. */
    private long windowSize() {
        return windows() instanceof LocalDayWindows days
                ? days.getSize()
                : windowRule().size().toMillis();
    }

    private WindowRule windowRule() {
        WindowRule rule = new WindowRule(windows()).requireTumbling();
        if (rule.size().toDays() >= 1_000) {
            throw new BadInputException("Flink SQL cannot write a window of 1000d or more; make --window shorter");
        }
        return rule;
    }

    @Override
    public boolean isScripted() {
        return changelog;
    }
}
