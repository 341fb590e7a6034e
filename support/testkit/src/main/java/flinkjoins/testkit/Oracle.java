package flinkjoins.testkit;

import static java.util.Objects.requireNonNull;

import flinkjoins.common.data.RowKind;
import flinkjoins.common.feed.RowFile;
import flinkjoins.common.model.Event;
import flinkjoins.reference.Reference;
import flinkjoins.reference.Reference.Pair;
import flinkjoins.reference.Reference.Stamped;
import flinkjoins.rows.Durations;
import flinkjoins.rows.ReadSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a lesson must print for a command line, worked out by the {@link Reference} join. */
public final class Oracle {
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
    private final List<Stamped<Event>> left;
    private final List<Stamped<Event>> right;
    private int late;

    /**
     * Reads the inputs.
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
        left = read(fixture.data.left(), options.get("left"));
        right = read(fixture.data.right(), options.get("right"));
    }

    public List<String> rows() {
        return pairs().stream()
                .map(pair -> Fixture.result(pair.left(), pair.right(), ZoneId.of(option("zone"))))
                .toList();
    }

    List<Pair<Event, Event>> pairs() {
        String type = option("type");
        Reference<Event, Event> join =
                new Reference<>(left, right, type.matches("left|full"), type.matches("right|full"));
        String exclusive = option("exclusive");
        return switch (option("join")) {
            case "window" ->
                option("window").startsWith("session") ? join.sessions(size()) : join.windows(size(), slide());
            case "interval" ->
                join.interval(
                        millis(option("lower")) + (exclusive.matches("both|lower") ? 1 : 0),
                        millis(option("upper")) - (exclusive.matches("both|upper") ? 1 : 0));
            case "temporal" -> join.asOf(millis(option("max-age")));
            case "regular" -> join.where((l, r) -> true);
            default -> throw new IllegalArgumentException(option("join"));
        };
    }

    public int lateRows() {
        return late;
    }

    private <T extends Event> List<Stamped<Event>> read(RowKind<T> kind, @Nullable String path) {
        List<Event> all = new ArrayList<>();
        try {
            new RowFile<>(kind, path, ReadSettings.plain(ZoneId.of(option("zone")), false))
                    .survey(
                            refusal -> {
                                throw refusal;
                            },
                            all::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        List<Stamped<Event>> onTime = new ArrayList<>();
        long newest = Long.MIN_VALUE;
        for (Event row : all) {
            long time = row.time().toEpochMilli();
            newest = Math.max(newest, time);
            if (options.containsKey("max-delay") && newest - lastChance(time) > millis(option("max-delay"))) {
                late++;
            } else {
                onTime.add(new Stamped<>(row.key(), time, row));
            }
        }
        return onTime;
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

    private String option(String name) {
        return requireNonNull(options.get(name), name);
    }

    private static long millis(String duration) {
        return Durations.parse(duration).toMillis();
    }
}
