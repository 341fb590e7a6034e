package flinkjoins.multiway;

import static flinkjoins.multiway.Expected.HOUR;
import static flinkjoins.multiway.Expected.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import flinkjoins.multiway.Expected.Line;
import flinkjoins.testkit.Golden;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Repository;
import flinkjoins.testkit.Run;
import flinkjoins.testkit.Transcripts;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class MultiWayLessonTest {
    private static final String MODULE = "lesson-multi-way-join";

    @TestFactory
    Stream<DynamicTest> printsItsGoldenFilesAndTheIndependentComputationAgrees() {
        return Golden.of(MODULE).stream()
                .map(golden -> dynamicTest(golden.toString(), () -> {
                    Expected expected = Expected.recorded((golden.arguments().contains("3h") ? 3 : 10) * HOUR);
                    Run run = run(golden.arguments() + " --parallelism 2");
                    run.assertRows(
                            expected.report(golden.arguments().contains("naive") ? expected::decided : Line::time));
                    assertThat(run.err()).endsWith(" " + expected.late + " late, 0 bad\n");
                    golden.assertPrinted(run);
                }));
    }

    @TestFactory
    Stream<DynamicTest> printsAndDrawsWhatTheDocsShow() {
        return Transcripts.check(MODULE, MultiWayLesson::main);
    }

    @ParameterizedTest
    @ValueSource(strings = {"union", "salted"})
    void theOtherJoinsPrintTheSameReport(String join) {
        Run run = run("--parallelism 4 --join " + join);
        assertThat(run.out()).isEqualTo(Repository.read(Golden.of(MODULE).get(0).file()));
    }

    /** With departures on and just off both bounds, departures of no flight, late ones, and gaps in the weather. */
    @ParameterizedTest
    @ValueSource(strings = {"chained", "union", "salted"})
    void eachJoinGivesTheExpectedTripsOnRandomRows(String join, @TempDir Path folder) {
        Random random = new Random(join.hashCode());
        StringBuilder flights = new StringBuilder("id,carrier,number,tailnum,origin,dest,scheduled\n");
        StringBuilder departures = new StringBuilder("id,origin,departed,reported\n");
        StringBuilder weather = new StringBuilder("origin,visibility,time\n");
        long time = Expected.minutes("2013-02-07T00:00:00Z");
        for (int id = 0; id < 400; id++) {
            time += List.of(0, 0, 1, 59, 60).get(random.nextInt(5));
            String origin = List.of("EWR", "JFK").get(random.nextInt(2));
            if (random.nextInt(10) > 0) {
                flights.append(id + ",AA," + id + ",," + origin + ",BOS," + text(time) + "\n");
            }
            if (random.nextInt(5) > 0) {
                long departed = time + List.of(-61, -60, -1, 0, 1, 60, 900, 901).get(random.nextInt(8));
                departures.append(id + "," + origin + "," + text(departed) + "," + text(time) + "\n");
            }
            if (random.nextInt(4) == 0 && weather.indexOf(text(time)) < 0) {
                weather.append(origin + "," + id + ".5," + text(time) + "\n");
            }
        }
        Expected expected = new Expected(flights.toString(), departures.toString(), weather.toString(), 15 * HOUR);
        Path third = Repository.write(folder.resolve("departures.csv"), departures.toString());

        run(Inputs.of(flights.toString(), weather.toString()) + "--departures '" + third
                        + "' --max-delay 15h --trips --parallelism 2 --join " + join)
                .assertRows(expected.flights.stream()
                        .map(flight -> expected.trip(flight, flight.time()))
                        .toList());
        assertThat(expected.late).isPositive();
    }

    @Test
    void thePagesTableOfDelaysIsRight() {
        String page = Repository.read(Repository.ROOT.resolve(MODULE).resolve("README.md"));
        for (int hours : List.of(1, 3, 6, 10)) {
            Expected expected = Expected.recorded(hours * HOUR);
            long cancelled = expected.flights.stream()
                    .filter(flight -> expected.delay(flight) == null)
                    .count();
            assertThat(page)
                    .contains(String.format(
                            Locale.ROOT, "| %d h | %,d | %,d | %d h |", hours, expected.late, cancelled, hours + 15));
        }
    }

    static Run run(String arguments) {
        return Run.of(MultiWayLesson::main, arguments);
    }
}
