package flinkjoins.multiway;

import static flinkjoins.multiway.Expected.HOUR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import flinkjoins.multiway.Expected.Line;
import flinkjoins.testkit.Repository;
import flinkjoins.testkit.Run;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the joins say of themselves is what their rules call for. Each watermark here is 1 ms before its minute. */
class MetricsTest {
    private static final String MOMENT = "2013-02-08T22:00:00Z";
    private static final int AIRPORTS = 3;

    // The bytes of a row's fields: 12 for a time, 8 for an id or a visibility, 4 for a number, and 1 for a letter.
    private static final int FLIGHT = 12 + 8 + 4 + "B6JFKMCO".length();
    private static final int DEPARTURE = 2 * 12 + 8 + "JFK".length();
    private static final int REPORT = 12 + 8 + "JFK".length();

    private final Expected all = Expected.recorded(10 * HOUR);
    private final long now = Expected.minutes(MOMENT);
    private final List<Line> flights = arrived(all.flights);
    private final List<Line> departures = arrived(all.departures.values());
    private final List<Line> weather = arrived(all.weather);
    private final long watermark =
            departures.stream().mapToLong(Line::time).max().orElseThrow() - 10 * HOUR;

    @Test
    void theChainHoldsUndecidedFlightsAndAllThatCameAfterTheOldestOfThem() {
        List<Line> undecided = flights.stream()
                .filter(flight -> all.decided(flight) >= watermark)
                .toList();
        long matched = count(flights, flight -> all.decided(flight) < watermark && all.delay(flight) != null);
        long oldest = undecided.get(0).time();
        long decidedSince = count(flights, flight -> flight.time() >= oldest) - undecided.size();

        Run run = MultiWayLessonTest.run("--metrics-at " + MOMENT);

        long reports = count(weather, report -> report.time() >= oldest) + AIRPORTS;
        long unmatched = departures.size() - matched;
        assertThat(column(run, "rowsIn"))
                .map(Integer::valueOf)
                .endsWith(flights.size() + departures.size(), flights.size() - undecided.size() + weather.size());
        assertThat(column(run, "rowsHeld"))
                .map(Long::valueOf)
                .containsExactly(undecided.size() + unmatched, decidedSince + reports);
        assertThat(column(run, "watermarkLag")).endsWith(lag(watermark), lag(oldest));
        assertCheckpoint(
                run, "chained", (undecided.size() + decidedSince) * FLIGHT + unmatched * DEPARTURE + reports * REPORT);
    }

    @Test
    void oneOperatorHoldsEachRowUntilItsOwnTurn() {
        long waiting = count(
                flights,
                flight -> flight.time() + HOUR + (all.delay(flight) == null ? 15 * HOUR : all.delay(flight))
                        >= watermark);
        long queued = count(departures, departure -> departure.time() + HOUR >= watermark);
        long reports = count(weather, report -> report.time() >= watermark) + AIRPORTS;

        Run run = MultiWayLessonTest.run("--join union --metrics-at " + MOMENT);

        assertThat(column(run, "rowsHeld")).map(Long::valueOf).containsExactly(waiting + queued + reports);
        assertCheckpoint(run, "union", waiting * FLIGHT + queued * DEPARTURE + reports * REPORT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sql", "sql-merged"})
    void sqlHoldsEveryRowAndAChainAlsoItsFirstResults(String join) {
        assumeTrue(SqlJoinTest.HAS_MULTI_JOIN, "the page's sizes are those of Flink 2");
        long rows = flights.size() * (join.equals("sql") ? 2L : 1L) + departures.size() + weather.size();

        Run run = MultiWayLessonTest.run("--join " + join + " --metrics-at " + MOMENT);

        // SQL keeps three to five columns of a row, each in at least eight bytes.
        assertCheckpoint(run, join, rows * 4 * Long.BYTES);
    }

    @Test
    void eachInputCountsTheRowsThatItsDelayDoesNotCover() {
        long onTime = arrived(Expected.recorded(3 * HOUR).departures.values()).size();

        Run run = MultiWayLessonTest.run("--max-delay 3h --metrics-at " + MOMENT);

        assertThat(column(run, "lateRows")).map(Long::valueOf).containsExactly(departures.size() - onTime, 0L, 0L);
        assertThat(column(run, "rowsIn"))
                .map(Integer::valueOf)
                .startsWith(departures.size(), flights.size(), weather.size());
        assertThat(column(run, "watermarkLag")).startsWith(lag(watermark + 7 * HOUR));
    }

    @Test
    void aSlowSinkIsBusyAndTheJoinBeforeItIsBackpressured() {
        Run run = MultiWayLessonTest.run("--metrics-at 2013-02-11T12:00 --slow-sink 1ms");

        // It has slept over more than 2,000 trips.
        assertThat(figure("Slow sink.* busy (\\S+) s", run.err())).isGreaterThanOrEqualTo(2);
        assertThat(figure("Add the weather.* backpressured (\\S+) s", run.err()))
                .isPositive();
    }

    @Test
    void aMomentThatIsNoTimeIsRefused() {
        assertThat(MultiWayLessonTest.run("--metrics-at noon").refusal()).contains("--metrics-at", "noon");
        assertThat(MultiWayLessonTest.run("--slow-sink 1ms").refusal()).contains("--metrics-at");
    }

    /** A checkpoint has the rows' fields, and some times as much in keys, timers and headers. */
    private static void assertCheckpoint(Run run, String join, long bytesOfFields) {
        double kilobytes = figure("checkpoint: (\\d+) kB", run.err());
        String page = Repository.read(Repository.ROOT.resolve("lesson-multi-way-join/README.md"));

        assertThat(kilobytes * 1_000).isBetween(1.0 * bytesOfFields, 5.0 * bytesOfFields);
        assertThat(figure("\\| `" + join + "`.* (\\d+) kB", page))
                .as("the page's size for %s", join)
                .isCloseTo(kilobytes, withinPercentage(15));
    }

    private static double figure(String pattern, String text) {
        assertThat(text).containsPattern(pattern);
        return Double.parseDouble(
                Pattern.compile(pattern).matcher(text).results().toList().get(0).group(1));
    }

    /** The field, in the lines that have it. */
    private static List<String> column(Run run, String field) {
        return run.column(field).stream().filter(value -> !value.equals("null")).toList();
    }

    private List<Line> arrived(Collection<Line> lines) {
        return lines.stream().filter(line -> line.arrival() <= now).toList();
    }

    private static long count(List<Line> lines, Predicate<Line> condition) {
        return lines.stream().filter(condition).count();
    }

    private String lag(long time) {
        return (now - time) / HOUR + " h " + (now - time) % HOUR + " min";
    }
}
