package flinkjoins.files;

import static java.util.stream.Collectors.joining;

import flinkjoins.joins.AsOfJoin;
import flinkjoins.joins.JoinType;
import flinkjoins.rows.JsonLine;
import flinkjoins.runner.rule.Bounds;
import flinkjoins.runner.rule.WindowRule;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.lang.model.SourceVersion;

/** The join as a job would have it, on streams of records that have the files' columns. */
final class JavaCode {
    private JavaCode() {}

    /** Windows of local days get the offset that the zone has at the given time. */
    static List<String> of(JoinOptions join, FileOptions files, long time) {
        String leftKey = key("Left", files.leftKey());
        String rightKey = key("Right", files.rightKey());
        List<String> calls = new ArrayList<>();
        if (join.kind() == JoinOptions.Kind.WINDOW) {
            boolean inner = join.type == JoinType.INNER;
            calls.add((inner ? "left.join(right)" : "left.coGroup(right)") + ".where(" + leftKey + ").equalTo("
                    + rightKey + ")");
            calls.add("    .window(" + windows(new WindowRule(join.windows.inEventTime(), 0), time) + ")");
            calls.add(
                    inner
                            ? "    .apply(Result::new);"
                            : "    .apply(new " + capital(join.type.name().toLowerCase(Locale.ROOT))
                                    + "Join()); // a CoGroupFunction, as in lesson-cogroup-left-join");
            return calls;
        }
        String name = join.kind() == JoinOptions.Kind.ASOF
                ? "AsOf"
                : capital(join.kind().name().toLowerCase(Locale.ROOT));
        calls.add(name + "Join.of(left.keyBy(" + leftKey + "), right.keyBy(" + rightKey + "))");
        String settings = join.kind() == JoinOptions.Kind.ASOF ? asOf(join) : bounds(join.bounds());
        if (!settings.isEmpty()) {
            calls.add("    " + settings);
        }
        calls.add("    .type(JoinType." + join.type + ").apply(Result::new);");
        return calls;
    }

    private static String asOf(JoinOptions join) {
        JoinOptions.Deletes deletes = join.deletes();
        return (join.direction == AsOfJoin.Direction.BACKWARD
                        ? ""
                        : ".direction(AsOfJoin.Direction." + join.direction + ")")
                + (join.strict ? ".strict()" : "")
                + join.maxAge
                        .value()
                        .map(age -> ".maxAge(" + duration(age) + ")")
                        .orElse("")
                + (deletes == null
                        ? ""
                        : ".deletedWhen(row -> " + JsonLine.of(deletes.value()) + ".equals(row."
                                + field(deletes.column()) + "()))");
    }

    private static String bounds(Bounds bounds) {
        return ".between(" + duration(bounds.lower()) + ", " + duration(bounds.upper()) + ")"
                + (bounds.lowerExclusive() ? ".lowerBoundExclusive()" : "")
                + (bounds.upperExclusive() ? ".upperBoundExclusive()" : "");
    }

    private static String windows(WindowRule windows, long time) {
        String size = duration(windows.size());
        if (windows.hasSessions()) {
            return "EventTimeSessionWindows.withGap(" + size + ")";
        }
        String offset = windows.offsetAt(time).isZero() ? "" : ", " + duration(windows.offsetAt(time));
        return windows.slide().equals(windows.size())
                ? "TumblingEventTimeWindows.of(" + size + offset + ")"
                : "SlidingEventTimeWindows.of(" + size + ", " + duration(windows.slide()) + offset + ")";
    }

    private static String key(String type, List<String> columns) {
        if (columns.size() == 1) {
            return type + "::" + field(columns.getFirst());
        }
        return columns.isEmpty()
                ? "row -> 0"
                : columns.stream()
                        .map(column -> "row." + field(column) + "()")
                        .collect(joining(", ", "row -> new Key(", ")"));
    }

    /** "Order No" and order_no become orderNo. */
    private static String field(String column) {
        StringBuilder name = new StringBuilder();
        for (String word : column.split("[^\\p{L}\\p{Nd}]+", -1)) {
            String plain = word.equals(word.toUpperCase(Locale.ROOT)) ? word.toLowerCase(Locale.ROOT) : word;
            if (!plain.isEmpty()) {
                name.append(
                        name.isEmpty() ? Character.toLowerCase(plain.charAt(0)) + plain.substring(1) : capital(plain));
            }
        }
        return SourceVersion.isName(name) ? name.toString() : "column" + capital(name.toString());
    }

    private static String capital(String word) {
        return word.isEmpty() ? word : Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }

    private static String duration(Duration duration) {
        long amount = duration.toMillis();
        List<String> units = List.of("Millis", "Seconds", "Minutes", "Hours", "Days");
        int[] steps = {1_000, 60, 60, 24};
        int unit = 0;
        while (unit < steps.length && amount % steps[unit] == 0) {
            amount /= steps[unit++];
        }
        return amount == 0
                ? "Duration.ZERO"
                : "Duration.of" + units.get(unit) + "(" + amount + (amount == (int) amount ? ")" : "L)");
    }
}
