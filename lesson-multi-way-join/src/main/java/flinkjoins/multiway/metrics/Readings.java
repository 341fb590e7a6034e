package flinkjoins.multiway.metrics;

import static java.util.Comparator.comparing;

import flinkjoins.rows.Durations;
import flinkjoins.rows.JsonLine;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.MetricGroup;
import org.jspecify.annotations.Nullable;

/** One job's metrics, and the lines that the lesson prints of them. */
final class Readings {
    static final String BUSY = "accumulateBusyTimeMs";
    private static final String HELD = "num(Left|Right)?RowsHeld";

    /** An operator or a task in one subtask, or else the job itself. */
    private record Owner(String name, boolean isTask, int subtask) {}

    private final Map<Owner, Map<String, Gauge<?>>> metrics = new ConcurrentHashMap<>();

    Map<String, Gauge<?>> of(MetricGroup group) {
        Map<String, String> scope = group.getAllVariables();
        Owner owner = new Owner(
                scope.getOrDefault("<operator_name>", scope.getOrDefault("<task_name>", "")),
                !scope.containsKey("<operator_name>"),
                Integer.parseInt(scope.getOrDefault("<subtask_index>", "0")));
        return metrics.computeIfAbsent(owner, absent -> new ConcurrentHashMap<>());
    }

    /** A line for each input, and for each subtask of each join that counts its rows. These repeat exactly. */
    List<String> ofOperators(long clock) {
        Stream<JsonLine> inputs = having("numLateRows")
                .map(input -> new JsonLine()
                        .with("operator", input.name())
                        .with("rowsIn", sum(input, "numRecordsIn"))
                        .with("lateRows", sum(input, "numLateRows"))
                        .with("watermarkLag", lag(input, clock)));
        // "Match departures" comes before "Add the weather".
        Stream<JsonLine> joins = having(HELD)
                .sorted(comparing(Owner::name).reversed())
                .map(join -> new JsonLine()
                        .with("operator", join.name())
                        .with("subtask", join.subtask())
                        .with("rowsIn", sum(join, "numRecordsIn"))
                        .with("rowsHeld", sum(join, HELD))
                        .with("watermarkLag", lag(join, clock)));
        return Stream.concat(inputs, joins).map(JsonLine::end).toList();
    }

    String ofCheckpoint() {
        long bytes = sum(new Owner("", true, 0), "lastCheckpointFullSize");
        return String.format(Locale.ROOT, "checkpoint: %,.0f kB", bytes / 1e3);
    }

    /** Operators that share a thread are one task, named here after the first. The runner's own are left out. */
    List<String> ofTasks() {
        return having(BUSY)
                .filter(task -> !task.name().matches("(Source|Sink): .*"))
                .map(task -> String.format(
                        Locale.ROOT,
                        "%s, subtask %d: busy %.1f s, backpressured %.1f s",
                        task.name().replaceFirst(" -> .*", ""),
                        task.subtask(),
                        sum(task, BUSY) / 1e3,
                        sum(task, "accumulateBackPressuredTimeMs") / 1e3))
                .toList();
    }

    private Stream<Owner> having(String names) {
        return metrics.keySet().stream()
                .filter(owner -> values(owner, names).findAny().isPresent())
                .sorted(comparing(Owner::name).thenComparingInt(Owner::subtask));
    }

    private @Nullable String lag(Owner operator, long clock) {
        long watermark = sum(operator, "currentInputWatermark");
        return watermark == Long.MIN_VALUE ? null : Durations.format(Math.floorDiv(clock - watermark, 1_000) * 1_000);
    }

    private long sum(Owner owner, String names) {
        return values(owner, names)
                .mapToLong(gauge -> ((Number) gauge.getValue()).longValue())
                .sum();
    }

    private Stream<Gauge<?>> values(Owner owner, String names) {
        return metrics.getOrDefault(owner, Map.of()).entrySet().stream()
                .filter(each -> each.getKey().matches(names))
                .map(Map.Entry::getValue);
    }
}
