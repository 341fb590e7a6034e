package flinkjoins.testkit;

import static java.util.Objects.requireNonNull;

import flinkjoins.reference.Reference;
import flinkjoins.reference.Reference.Pair;
import flinkjoins.reference.Reference.Stamped;
import flinkjoins.rows.Durations;
import flinkjoins.rows.ReadSettings;
import flinkjoins.rows.RowFile;
import flinkjoins.runner.input.LessonInput;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a lesson must print for a command line, worked out by the {@link Reference} join. For a new kind of join, override
 * {@link #join} in that lesson's tests.
 */
public class Oracle {
    private final Map<String, String> options = new HashMap<>(Map.of(
            "type",
            "left",
            "lower",
            "-500ms",
            "upper",
            "500ms",
            "exclusive",
            "both",
            "zone",
            "UTC",
            "max-age",
            "36500d"));
    private final Fixture fixture;

    /**
     * Reads the options.
     *
     * @param arguments a lesson's options, the later ones winning, with {@code --join window}, {@code interval}, {@code
     *     temporal} or {@code regular} among them
     */
    public Oracle(Fixture fixture, String arguments) {
        List<String> words = Run.words(arguments);
        for (int i = 0; i < words.size(); i++) {
            String[] option = words.get(i).split("=", 2);
            if (option[0].startsWith("--") && (option.length > 1 || i + 1 < words.size())) {
                options.put(option[0].substring(2), option.length > 1 ? option[1] : words.get(i + 1));
            }
        }
        this.fixture = fixture;
    }

    public final List<String> rows() {
        return pairs().stream()
                .map(pair -> fixture.results().of(row(pair.left()), row(pair.right()), ZoneId.of(option("zone"))))
                .toList();
    }

    private static @Nullable Object row(@Nullable Stamped<Object> stamped) {
        return stamped == null ? null : stamped.row();
    }

    final List<Pair<Stamped<Object>, Stamped<Object>>> pairs() {
        String type = option("type");
        return join(new Reference<>(
                takingPart(true), takingPart(false), type.matches("left|full"), type.matches("right|full")));
    }

    /** The results, given the rows that take part. */
    protected <L, R> List<Pair<L, R>> join(Reference<L, R> join) {
        String exclusive = option("exclusive");
        return switch (option("join")) {
            case "window" ->
                option("window").startsWith("session") ? join.sessions(size()) : join.windows(size(), slide());
            case "interval" ->
                join.interval(
                        millis(option("lower")) + (exclusive.matches("both|lower") ? 1 : 0),
                        millis(option("upper")) - (exclusive.matches("both|upper") ? 1 : 0));
            case "temporal" ->
                join.asOf(
                        Reference.Direction.valueOf(
                                options.getOrDefault("direction", "backward").toUpperCase(Locale.ROOT)),
                        false,
                        millis(option("max-age")),
                        row -> false);
            case "regular" -> join.where((l, r) -> true);
            default -> throw new IllegalArgumentException(option("join"));
        };
    }

    public final int lateRows() {
        return read(fixture.left(), "left", true).size()
                + read(fixture.right(), "right", true).size()
                - read(fixture.left(), "left", false).size()
                - read(fixture.right(), "right", false).size();
    }

    /** A late version still counts in a temporal join. */
    private List<Stamped<Stamped<Object>>> takingPart(boolean isLeft) {
        return (isLeft
                        ? read(fixture.left(), "left", false)
                        : read(fixture.right(), "right", option("join").equals("temporal")))
                .stream().map(row -> new Stamped<>(row.key(), row.time(), row)).toList();
    }

    private <T> List<Stamped<Object>> read(LessonInput<T> input, String side, boolean withLateRows) {
        ReadSettings settings = ReadSettings.plain(ZoneId.of(option("zone")), false);
        RowFile<T> file = options.containsKey(side)
                ? RowFile.onDisk(option(side), input.columns(), settings)
                : RowFile.onClassPath(requireNonNull(input.recorded()), input.columns(), settings);
        List<T> all = new ArrayList<>();
        file.forEach(
                fault -> {
                    throw fault;
                },
                all::add);

        List<Stamped<Object>> rows = new ArrayList<>();
        long newest = Long.MIN_VALUE;
        for (T row : all) {
            long time = input.timeOf(row);
            newest = Math.max(newest, time);
            if (withLateRows
                    || !options.containsKey("max-delay")
                    || newest - lastChance(time) <= millis(option("max-delay"))) {
                rows.add(new Stamped<>(input.keyOf(row), time, row));
            }
        }
        return rows;
    }

    /** The row's own time or, in a window join, the last millisecond of its last window. */
    private long lastChance(long time) {
        if (!option("join").equals("window")) {
            return time;
        }
        return (option("window").startsWith("session") ? time : Math.floorDiv(time, slide()) * slide()) + size() - 1;
    }

    private long size() {
        return millis(option("window").replaceAll(".*:|/.*", ""));
    }

    private long slide() {
        return millis(option("window").replaceAll(".*[:/]", ""));
    }

    /** An option's value, by its name without the dashes. */
    protected final String option(String name) {
        return requireNonNull(options.get(name), name);
    }

    protected static long millis(String duration) {
        return Durations.parse(duration).toMillis();
    }
}
