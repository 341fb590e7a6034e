package flinkjoins.lookup;

import flinkjoins.rows.Durations;
import flinkjoins.testkit.Repository;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The reference: what the lesson must print, worked out from plain CSV files with no Flink, database or Caffeine. */
final class Expected {
    static final String RECORDED = "lesson-lookup-join/src/main/resources/data/lookup/";

    private Expected() {}

    /** Every method gives a flight the newest row as of some moment. They differ only in which moment that is. */
    static List<String> rows(String arguments) {
        List<Map<String, String>> planes = read(option(arguments, "--right").orElse(RECORDED + "planes.csv"));
        var timeToLive = Durations.parse(option(arguments, "--cache").orElse("8h"));
        Map<String, Instant> lastAsked = new HashMap<>();
        List<String> rows = new ArrayList<>();
        for (Map<String, String> flight : read(option(arguments, "--left").orElse(RECORDED + "flights.csv"))) {
            Instant time = Instant.parse(flight.get("scheduled"));
            Instant moment = Instant.MAX;
            if (arguments.contains("--method temporal")) {
                moment = time;
            } else if (arguments.contains("--as-it-happened")) {
                moment = lastAsked.merge(
                        flight.get("tailnum"),
                        time,
                        (asked, now) -> asked.plus(timeToLive).isAfter(now) ? asked : now);
            }
            rows.add(line(flight, newest(planes, flight.get("tailnum"), moment)));
        }
        return rows;
    }

    private static Optional<Map<String, String>> newest(
            List<Map<String, String>> planes, String tailnum, Instant moment) {
        return planes.stream()
                .filter(plane ->
                        plane.get("tailnum").equals(tailnum) && !updated(plane).isAfter(moment))
                .reduce((earlier, later) -> updated(earlier).isAfter(updated(later)) ? earlier : later);
    }

    private static Instant updated(Map<String, String> plane) {
        return Instant.parse(plane.getOrDefault("updated", "1970-01-01T00:00:00Z"));
    }

    static String line(Map<String, String> flight, Optional<Map<String, String>> plane) {
        String rest = plane.map(row -> "'FOUND','model':%s,'seats':%s,'updated':%s"
                        .formatted(quoted(row.get("model")), row.get("seats"), quoted(row.get("updated"))))
                .orElse(flight.get("tailnum") == null ? "'NO_TAIL_NUMBER'" : "'NOT_IN_TABLE'");
        return "{'flight':'%s %s','tailnum':%s,'scheduled':'%s','lookup':%s}"
                .formatted(
                        flight.get("carrier"),
                        flight.get("number"),
                        quoted(flight.get("tailnum")),
                        flight.get("scheduled"),
                        rest)
                .replace('\'', '"');
    }

    private static String quoted(String text) {
        return text == null ? null : "'" + text + "'";
    }

    private static Optional<String> option(String arguments, String name) {
        return Pattern.compile(name + " (?:'([^']*)'|(\\S+))")
                .matcher(arguments)
                .results()
                .map(value -> value.group(1) != null ? value.group(1) : value.group(2))
                .findFirst();
    }

    /** Each row's cells by their columns' names, without the empty cells. */
    static List<Map<String, String>> read(String file) {
        List<String[]> lines = Repository.read(Repository.ROOT.resolve(file))
                .lines()
                .map(line -> line.split(",", -1))
                .toList();
        return lines.stream().skip(1).map(cells -> named(lines.get(0), cells)).toList();
    }

    private static Map<String, String> named(String[] columns, String[] cells) {
        Map<String, String> row = new HashMap<>();
        IntStream.range(0, cells.length).filter(i -> !cells[i].isEmpty()).forEach(i -> row.put(columns[i], cells[i]));
        return row;
    }
}
