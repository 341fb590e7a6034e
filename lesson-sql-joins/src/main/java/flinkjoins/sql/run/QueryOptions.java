package flinkjoins.sql.run;

import flinkjoins.common.data.OrderData;
import flinkjoins.common.model.ExchangeRate;
import flinkjoins.rows.BadInputException;
import flinkjoins.runner.input.LessonInput;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Chooses a query. Flink SQL has no parameters for a join's type or bounds, so options change the query's text. */
public final class QueryOptions extends OptionGroup {
    @Option(
            names = "--join",
            paramLabel = "KIND",
            description = "interval (default), window, temporal or regular; or accidental, the interval query without"
                    + " its time attribute.")
    private JoinKind join = JoinKind.INTERVAL;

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
            List<String> statements = SqlScript.statements(ownQuery);
            if (statements.subList(0, statements.size() - 1).stream()
                    .anyMatch(statement -> SqlScript.startsWith(statement, "SELECT", "WITH", "INSERT"))) {
                throw new BadInputException("only its last statement may be a query; make a view of the other")
                        .at("--query " + file);
            }
            return;
        }
        refuse(join.otherKindsOptions(), "--join " + join);
        if (join == JoinKind.TEMPORAL && type.value().keepsRight()) {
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
        sql = type.areGiven() ? SqlText.withType(sql, type.value()) : sql;
        sql = interval.areGiven() ? SqlText.withBounds(sql, interval.bounds()) : sql;
        sql = windows.areGiven() ? SqlText.withWindows(sql, windowSize()) : sql;
        return sql + maxAge.value().map(SqlText::maxAge).orElse("");
    }

    /** A versioned table has one rate in force for each {@code from}, so it takes no rates into a second currency. */
    public LessonInput<ExchangeRate> rates() {
        return query().contains("versioned_rates") ? OrderData.ratesAsVersions() : OrderData.RATES;
    }

    /** SQL counts in local time, where every day has 24 hours. */
    private Duration windowSize() {
        return windows.inEventTime() instanceof LocalDayWindows days
                ? Duration.ofMillis(days.getSize())
                : new WindowRule(windows.inEventTime(), 0).size();
    }
}
