package flinkjoins.multiway;

import static flinkjoins.multiway.Expected.HOUR;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.multiway.Expected.Line;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Run;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.junit.jupiter.api.Test;

/** Runs the walkthrough's query on a tenth of the recorded flights. */
class SqlJoinTest {
    static final boolean HAS_MULTI_JOIN = !EnvironmentInformation.getVersion().startsWith("1.");

    private final String flights = aTenth("flights");
    private final String departures = aTenth("departures");
    private final Expected expected = new Expected(flights, departures, Expected.file("weather"), 10 * HOUR);

    @Test
    void twoRegularJoinsEndWithTheLessonsTrips() {
        Run run = run("sql");

        run.assertRows(expected.flights.stream().map(this::row).toList());
        assertThat(run.err().lines().filter(line -> line.endsWith("- Join"))).hasSize(2);
    }

    @Test
    void theSettingMakesOneOperatorOfThemWithTheSameRows() {
        Run run = run("sql-merged");

        if (HAS_MULTI_JOIN) {
            run.assertRows(expected.flights.stream().map(this::row).toList());
            assertThat(run.err()).containsOnlyOnce("Join").contains("MultiJoin");
        } else {
            assertThat(run.refusal()).contains("needs Flink 2.1");
        }
    }

    private Run run(String join) {
        return MultiWayLessonTest.run("--parallelism 2 --join " + join + " --left '" + Inputs.save(flights, ".csv")
                + "' --departures '" + Inputs.save(departures, ".csv") + "'");
    }

    private String row(Line flight) {
        Long delay = expected.delay(flight);
        return "{'carrier':'%s,'departed':%s,'visibility':%s}"
                .formatted(
                        flight.value().replace(" ", "','number':"),
                        delay == null ? null : "'" + Expected.text(flight.time() + delay) + "'",
                        Double.valueOf(expected.weatherAt(flight.origin(), flight.time())
                                .value()))
                .replace('\'', '"');
    }

    private static String aTenth(String name) {
        return Expected.file(name)
                .lines()
                .filter(line -> line.matches("(id|\\d+0),.*"))
                .collect(joining("\n"));
    }
}
