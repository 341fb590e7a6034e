package flinkjoins.common.options;

import flinkjoins.common.rule.AsOfRule;
import flinkjoins.common.rule.JoinType;
import flinkjoins.common.rule.Rule;
import flinkjoins.rows.BadInputException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of an as-of join. */
public class AsOfOptions extends Options {

    @Option(names = "--type", paramLabel = "TYPE", description = "inner or left (default).")
    private JoinType type = JoinType.LEFT;

    @Option(names = "--max-age", paramLabel = "D", description = "The oldest that a rate may be. Default: no limit.")
    private @Nullable Duration maxAge;

    public JoinType type() {
        return type;
    }

    public Optional<Duration> maxAge() {
        return Optional.ofNullable(maxAge);
    }

    @Override
    public Rule rule() {
        return rule(type, maxAge);
    }

    /** The rule for these two options, which a lesson with several joins declares for itself. */
    public static Rule rule(JoinType type, @Nullable Duration maxAge) {
        if (type.keepsRight()) {
            throw new BadInputException(
                    "an as-of join looks up a rate for each order, so --type must be inner or left");
        } else if (maxAge != null && maxAge.isNegative()) {
            throw new BadInputException("--max-age must not be negative");
        }
        return new AsOfRule(maxAge);
    }
}
