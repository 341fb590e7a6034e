package flinkjoins.files;

import flinkjoins.joins.AsOfJoin.Direction;
import flinkjoins.joins.JoinType;
import flinkjoins.rows.BadInputException;
import flinkjoins.runner.launch.OptionGroup;
import flinkjoins.runner.rule.Bounds;
import flinkjoins.runner.rule.IntervalOptions;
import flinkjoins.runner.rule.MaxAgeOption;
import flinkjoins.runner.rule.WindowOptions;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which join to make. */
final class JoinOptions extends OptionGroup {
    enum Kind {
        INTERVAL("--lower", "--upper", "--exclusive"),
        ASOF("--direction", "--strict", "--max-age", "--deleted-when"),
        MATCH("--lower", "--upper", "--exclusive"),
        WINDOW("--window");

        @SuppressWarnings("ImmutableEnumChecker") // List.of cannot be changed.
        private final List<String> options;

        Kind(String... options) {
            this.options = List.of(options);
        }
    }

    /** The right rows that end their key's version. */
    record Deletes(String column, String value) implements Serializable {}

    @Option(names = "--join", paramLabel = "KIND", description = "interval, asof, match or window.")
    private @Nullable Kind kind;

    @Option(names = "--type", paramLabel = "TYPE", description = "inner, left (default), right, full, semi or anti.")
    JoinType type = JoinType.LEFT;

    @Option(
            names = "--lower",
            paramLabel = "D",
            description = "Interval and match: the earliest that a right row may be, from the left row. Default: 0.")
    private Duration lower = Duration.ZERO;

    @Option(names = "--upper", paramLabel = "D", description = "The latest that it may be. Default: 0.")
    private Duration upper = Duration.ZERO;

    @Option(
            names = "--exclusive",
            paramLabel = "WHICH",
            description = "The bounds that are left out: none (default), lower, upper or both.")
    private IntervalOptions.Exclusive exclusive = IntervalOptions.Exclusive.NONE;

    @Option(
            names = "--direction",
            paramLabel = "WHERE",
            description = "As-of: where a left row looks: backward (default), forward or nearest.")
    Direction direction = Direction.BACKWARD;

    @Option(names = "--strict", description = "As-of: a right row at exactly the left row's time does not count.")
    boolean strict;

    @Mixin
    final MaxAgeOption maxAge = new MaxAgeOption();

    @Option(
            names = "--deleted-when",
            paramLabel = "COLUMN=VALUE",
            description = "As-of: the right rows that end their key's version.")
    private @Nullable String deletedWhen;

    @Mixin
    final WindowOptions windows = WindowOptions.anyKind("tumbling:1s");

    @Override
    protected void check() {
        for (Kind other : Kind.values()) {
            for (String option : other.options) {
                if (isGiven(option) && !kind().options.contains(option)) {
                    throw new BadInputException(option + " is not an option of --join "
                            + kind().name().toLowerCase(Locale.ROOT) + ", which has "
                            + String.join(", ", kind().options));
                }
            }
        }
        if (kind() == Kind.WINDOW && !isGiven("--window")) {
            throw new BadInputException("--join window needs windows; add one like --window tumbling:1h");
        } else if (kind().options.contains("--lower") && !isGiven("--lower") && !isGiven("--upper")) {
            throw new BadInputException("this join needs bounds; add some like --lower=-1m --upper=5m");
        } else if (kind() == Kind.ASOF && type.keepsRight()) {
            throw new BadInputException(
                    "an as-of join looks a version up for each left row, so --type must be inner, left, semi or anti");
        } else if (strict && maxAge.value().filter(Duration::isZero).isPresent()) {
            throw new BadInputException("--strict with --max-age 0 could match nothing; leave one out");
        } else if (deletedWhen != null && deletedWhen.indexOf('=') < 1) {
            throw new BadInputException("write --deleted-when like op=delete");
        }
        bounds();
    }

    Kind kind() {
        if (kind == null) {
            throw new BadInputException(
                    "choose a join with --join interval, asof, match or window; --help lists the options");
        }
        return kind;
    }

    Bounds bounds() {
        return IntervalOptions.bounds(lower, upper, exclusive);
    }

    @Nullable
    Deletes deletes() {
        String[] parts = deletedWhen == null ? null : deletedWhen.split("=", 2);
        return parts == null ? null : new Deletes(parts[0].strip(), parts[1].strip());
    }
}
