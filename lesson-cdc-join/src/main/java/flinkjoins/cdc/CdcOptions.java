package flinkjoins.cdc;

import flinkjoins.cdc.postgres.PostgresOptions;
import flinkjoins.cdc.replay.ReplayOptions;
import flinkjoins.rows.BadInputException;
import flinkjoins.runner.explain.ExplainOptions;
import flinkjoins.runner.input.InputOptions;
import flinkjoins.runner.input.SqlScript;
import flinkjoins.runner.launch.OptionGroup;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Chooses a query for the recorded changes, or a live database. */
final class CdcOptions extends OptionGroup {
    private enum Join {
        REGULAR,
        TEMPORAL,
        LOOKUP,
        UPSERT,
        WRONG_KEY,
        TTL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    @Option(
            names = "--join",
            paramLabel = "KIND",
            description = "regular (default), temporal, lookup, upsert, wrong-key or ttl.")
    private Join join = Join.REGULAR;

    @Option(names = "--query", paramLabel = "FILE.sql", description = "Run a SELECT or INSERT of your own instead.")
    private @Nullable Path file;

    @Mixin
    final ReplayOptions output = new ReplayOptions();

    @Mixin
    final PostgresOptions postgres = new PostgresOptions();

    private String query = "";

    @Override
    protected List<String> displaces() {
        return output.displaces();
    }

    @Override
    protected void check() {
        if (postgres.areGiven() && hasOptionsForFiles()) {
            throw new BadInputException("--postgres runs upsert.sql on live tables; give it only --into,"
                    + " --parallelism, --ui and --log");
        } else if (file != null && isGiven("--join")) {
            throw new BadInputException("--join does not apply to --query; leave it out");
        }
        query = file != null ? SqlScript.read(file) : SqlScript.named(join.toString());
    }

    private boolean hasOptionsForFiles() {
        return output.areGiven()
                || Stream.of("--join", "--query", "--check").anyMatch(this::isGiven)
                || group(InputOptions.class).areGiven()
                || group(ExplainOptions.class).areGiven();
    }

    String query() {
        return query;
    }
}
