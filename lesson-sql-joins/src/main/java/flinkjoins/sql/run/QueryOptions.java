package flinkjoins.sql.run;

import flinkjoins.rows.BadInputException;
import flinkjoins.runner.input.SqlScript;
import flinkjoins.runner.launch.OptionGroup;
import flinkjoins.runner.rule.IntervalOptions;
import flinkjoins.runner.rule.LocalDayWindows;
import flinkjoins.runner.rule.MaxAgeOption;
import flinkjoins.runner.rule.TypeOption;
import flinkjoins.runner.rule.WindowOptions;
import flinkjoins.runner.rule.WindowRule;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Chooses a query. Flink SQL has no parameters for a join's type or bounds, so options change the query's text. */
public final class QueryOptions extends OptionGroup {
    /** Each kind of join, with the options that are particular to it. */
    @SuppressWarnings("ImmutableEnumChecker")
    private enum Join {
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
    private Join join = Join.INTERVAL;

    @Option(names = "--query", paramLabel = "FILE.sql", description = "Run a query of your own on the lesson's tables.")
    private @Nullable Path file;

    @Mixin
    private final TypeOption type = new TypeOption();

    @Mixin
    private final IntervalOptions interval = new IntervalOptions();

    @Mixin
    private final WindowOptions windows = WindowOptions.tumblingOnly("tumbling:1s");

    @Mixin
    private final MaxAgeOption maxAge = new MaxAgeOption();

    @Mixin
    public final OutputOptions output = new OutputOptions();

    private @Nullable String ownQuery;

    @Override
    protected void check() {
        if (file != null) {
            refuse(
                    Stream.of("--join", "--type", "--lower", "--upper", "--exclusive", "--window", "--max-age"),
                    "--query");
            ownQuery = SqlScript.read(file);
            return;
        }
        refuse(
                Stream.of(Join.values())
                        .flatMap(other -> other.options.stream())
                        .filter(name -> !join.options.contains(name)),
                "--join " + join);
        if (join == Join.TEMPORAL && type.value().keepsRight()) {
            throw new BadInputException(
                    "a temporal join looks up a rate for each order, so --type must be inner or left");
        } else if (windowSize().toDays() >= 1_000) {
            throw new BadInputException("Flink SQL cannot write a window of 1000d or more; make --window shorter");
        }
    }

    private void refuse(Stream<String> options, String chosen) {
        options.filter(this::isGiven).findFirst().ifPresent(option -> {
            throw new BadInputException(option + " does not apply to " + chosen + "; leave it out");
        });
    }

    /** The query as its file has it, except for the parts that options replace with a keyword or a number. */
    public String query() {
        if (ownQuery != null) {
            return ownQuery;
        }
        String sql = SqlScript.named(join.toString());
        if (type.areGiven()) {
            sql = sql.replaceFirst("(?m)^(\\w+ )?JOIN", type.value() + " JOIN");
        }
        if (interval.areGiven()) {
            // BETWEEN includes both its ends, so an exclusive bound moves inwards by a millisecond.
            sql = sql.replaceFirst(
                    "BETWEEN (\\S+) .*",
                    "BETWEEN $1 " + SqlText.plus(interval.bounds().least()) + " AND $1 "
                            + SqlText.plus(interval.bounds().most()));
        }
        if (windows.areGiven()) {
            sql = sql.replaceAll("INTERVAL '[^']*' \\w+", SqlText.interval(windowSize()));
        }
        return sql
                + maxAge.value()
                        .map(age -> " AND r.`time` >= o.`time` - " + SqlText.interval(age) + "\n")
                        .orElse("");
    }

    /** SQL counts in local time, where every day has 24 hours. */
    private Duration windowSize() {
        return windows.inEventTime() instanceof LocalDayWindows days
                ? Duration.ofMillis(days.getSize())
                : new WindowRule(windows.inEventTime(), 0).size();
    }
}
