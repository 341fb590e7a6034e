package flinkjoins.sql.run;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The lesson's queries, each with the options that are particular to it. */
@SuppressWarnings("ImmutableEnumChecker")
enum JoinKind {
    INTERVAL("--lower", "--upper", "--exclusive", "--max-delay"),
    WINDOW("--window", "--max-delay"),
    TEMPORAL("--max-age", "--max-delay"),
    REGULAR("--changelog"),
    ACCIDENTAL("--lower", "--upper", "--exclusive", "--changelog");

    private final List<String> options;

    JoinKind(String... options) {
        this.options = List.of(options);
    }

    Stream<String> otherKindsOptions() {
        return Stream.of(values()).flatMap(other -> other.options.stream()).filter(name -> !options.contains(name));
    }

    /** The name of the query's file. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
