package flinkjoins.multiway;

import static flinkjoins.multiway.Expected.HOUR;
import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.multiway.Expected.Line;
import flinkjoins.testkit.Run;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** What the joins say of themselves is what their rules call for. Each watermark here is 1 ms before its minute. */
class MetricsTest {
    private static final String MOMENT = "2013-02-08T22:00:00Z";
    private static final int AIRPORTS = 3;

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

        assertThat(run.column("rowsIn"))
                .map(Integer::valueOf)
                .containsExactly(
                        flights.size() + departures.size(), flights.size() - undecided.size() + weather.size());
        assertThat(run.column("rowsHeld"))
                .map(Long::valueOf)
                .containsExactly(
                        undecided.size() + departures.size() - matched,
                        decidedSince + count(weather, report -> report.time() >= oldest) + AIRPORTS);
        assertThat(run.column("watermarkLag")).containsExactly(lag(watermark), lag(oldest));
    }

    @Test
    void oneOperatorHoldsEachRowUntilItsOwnTurn() {
        long held = count(
                        flights,
                        flight -> flight.time() + HOUR + (all.delay(flight) == null ? 15 * HOUR : all.delay(flight))
                                >= watermark)
                + count(departures, departure -> departure.time() + HOUR >= watermark)
                + count(weather, report -> report.time() >= watermark)
                + AIRPORTS;

        Run run = MultiWayLessonTest.run("--join union --metrics-at " + MOMENT);

        assertThat(run.column("rowsHeld")).map(Long::valueOf).containsExactly(held);
    }

    @Test
    void aMomentThatIsNoTimeIsRefused() {
        assertThat(MultiWayLessonTest.run("--metrics-at noon").refusal()).contains("--metrics-at", "noon");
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
