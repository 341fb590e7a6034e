package flinkjoins.multiway;

import flinkjoins.testkit.Repository;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** The lesson's figures, worked out from the text of the three files. It shares no code with the job. Times are minutes. */
final class Expected {
    static final long HOUR = 60;

    /** A line of any of the files. The value is a flight's name, or a visibility. */
    record Line(long id, String origin, String value, long time, long arrival) {}

    final List<Line> flights = new ArrayList<>();
    final List<Line> weather = new ArrayList<>();
    final Map<Long, Line> departures = new HashMap<>();
    int late;

    Expected(String flightsCsv, String departuresCsv, String weatherCsv, long delay) {
        for (String[] row : cells(flightsCsv)) {
            flights.add(
                    new Line(Long.parseLong(row[0]), row[4], row[1] + " " + row[2], minutes(row[6]), minutes(row[6])));
        }
        for (String[] row : cells(weatherCsv)) {
            weather.add(new Line(0, row[0], row[1], minutes(row[2]), minutes(row[2])));
        }
        long newest = 0;
        for (String[] row : cells(departuresCsv)) {
            Line departure = new Line(Long.parseLong(row[0]), row[1], "", minutes(row[2]), minutes(row[3]));
            newest = Math.max(newest, departure.time());
            if (newest - departure.time() > delay) {
                late++;
            } else {
                departures.put(departure.id(), departure);
            }
        }
    }

    static Expected recorded(long delay) {
        return new Expected(file("flights"), file("departures"), file("weather"), delay);
    }

    static String file(String name) {
        return Repository.read(Repository.ROOT.resolve("common/src/main/resources/data/flights/" + name + ".csv"));
    }

    private static List<String[]> cells(String csv) {
        return csv.lines().skip(1).map(line -> line.split(",")).toList();
    }

    static long minutes(String time) {
        return Instant.parse(time).getEpochSecond() / 60;
    }

    static String text(long minutes) {
        return Instant.ofEpochSecond(60 * minutes).toString();
    }

    /** Null for a cancelled flight. */
    Long delay(Line flight) {
        Line departure = departures.get(flight.id());
        Long delay = departure == null ? null : departure.time() - flight.time();
        return delay == null || delay < -HOUR || delay > 15 * HOUR ? null : delay;
    }

    /** When the flight's fate is known, which is the timestamp that naive chaining goes by. */
    long decided(Line flight) {
        return flight.time() + (delay(flight) == null ? 15 * HOUR : Math.max(0, delay(flight)));
    }

    Line weatherAt(String origin, long time) {
        return weather.stream()
                .filter(report -> report.time() <= time && time - report.time() <= 3 * HOUR)
                .filter(report -> report.origin().equals(origin))
                .max(Comparator.comparingLong(Line::time))
                .orElse(null);
    }

    String trip(Line flight, long time) {
        Line report = weatherAt(flight.origin(), time);
        return "{'flight':'%s','scheduled':'%s','delay':%s,'weather':%s,'visibility':%s}"
                .formatted(
                        flight.value(),
                        text(flight.time()).substring(0, 16),
                        delay(flight),
                        report == null ? null : "'" + text(report.time()).substring(0, 16) + "'",
                        report == null ? null : report.value())
                .replace('\'', '"');
    }

    List<String> report(ToLongFunction<Line> timeOfFlight) {
        Map<String, List<Line>> groups = new TreeMap<>();
        for (Line flight : flights) {
            long time = timeOfFlight.applyAsLong(flight);
            double miles = Double.parseDouble(weatherAt(flight.origin(), time).value());
            String group = "'day':'%s','visibility':'%s miles'"
                    .formatted(text(time - 5 * HOUR).substring(0, 10), miles >= 5 ? "5+" : miles >= 1 ? "1-5" : "0-1");
            groups.computeIfAbsent(group, absent -> new ArrayList<>()).add(flight);
        }
        List<String> lines = new ArrayList<>();
        groups.forEach((group, all) -> lines.add("{%s,'flights':%s,'cancelled':%s,'delayed':%s}"
                .formatted(
                        group,
                        all.size(),
                        all.stream().filter(flight -> delay(flight) == null).count(),
                        all.stream()
                                .filter(flight -> delay(flight) != null && delay(flight) > 14)
                                .count())
                .replace('\'', '"')));
        return lines;
    }
}
