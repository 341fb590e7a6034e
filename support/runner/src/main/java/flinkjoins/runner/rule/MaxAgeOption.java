package flinkjoins.runner.rule;

import flinkjoins.rows.BadInputException;
import flinkjoins.runner.launch.OptionGroup;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The limit on an as-of join's versions. */
public final class MaxAgeOption extends OptionGroup {
    @Option(names = "--max-age", paramLabel = "D", description = "The oldest that a version may be. Default: no limit.")
    private @Nullable Duration maxAge;

    @Override
    protected void check() {
        if (maxAge != null && maxAge.isNegative()) {
            throw new BadInputException("--max-age must not be negative");
        }
    }

    public Optional<Duration> value() {
        return Optional.ofNullable(maxAge);
    }
}
