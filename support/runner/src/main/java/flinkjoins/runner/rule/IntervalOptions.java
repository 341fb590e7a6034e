package flinkjoins.runner.rule;

import flinkjoins.rows.BadInputException;
import flinkjoins.runner.launch.OptionGroup;
import java.time.Duration;
import picocli.CommandLine.Option;

/** The options of an interval join. */
public final class IntervalOptions extends OptionGroup {

    /** The bounds that are left out. */
    public enum Exclusive {
        BOTH,
        LOWER,
        UPPER,
        NONE
    }

    @Option(
            names = "--lower",
            paramLabel = "D",
            description = "The earliest that a rate may be, measured from the order. Default: -500ms.")
    private Duration lower = Duration.ofMillis(-500);

    @Option(names = "--upper", paramLabel = "D", description = "The latest that it may be. Default: 500ms.")
    private Duration upper = Duration.ofMillis(500);

    @Option(
            names = "--exclusive",
            paramLabel = "WHICH",
            description = "The bounds that are left out: both (default), lower, upper or none.")
    private Exclusive exclusive = Exclusive.BOTH;

    public Bounds bounds() {
        return bounds(lower, upper, exclusive);
    }

    /** Refuses bounds that nothing lies between. */
    public static Bounds bounds(Duration lower, Duration upper, Exclusive exclusive) {
        boolean both = exclusive == Exclusive.BOTH;
        Bounds bounds =
                new Bounds(lower, upper, both || exclusive == Exclusive.LOWER, both || exclusive == Exclusive.UPPER);
        if (lower.compareTo(upper) > 0) {
            throw new BadInputException("--lower is above --upper; swap them");
        } else if (bounds.least() > bounds.most()) {
            throw new BadInputException(
                    "no time lies between --lower and --upper; move them apart, or add --exclusive none");
        }
        return bounds;
    }

    @Override
    protected void check() {
        bounds();
    }
}
