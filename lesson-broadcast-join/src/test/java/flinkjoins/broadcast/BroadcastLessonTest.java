package flinkjoins.broadcast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import flinkjoins.common.model.Flight;
import flinkjoins.testkit.Golden;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Repository;
import flinkjoins.testkit.Run;
import flinkjoins.testkit.Transcripts;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class BroadcastLessonTest {
    private static final String MODULE = "lesson-broadcast-join";
    private static final String RECORDED = MODULE + "/src/main/resources/broadcast/";
    private static final String ONE_FLIGHT =
            "id,carrier,number,origin,dest,scheduled\n1,us,7,JFK,BOS,2013-02-07 11:00\n";
    private static final String PUT = "kind,carrier,name,time\nPUT,Us,US Airways,2013-02-07 10:00\n";

    @TestFactory
    Stream<DynamicTest> printsItsGoldenFilesAndTheReferenceAgrees() {
        return Golden.of(MODULE).stream()
                .map(golden -> dynamicTest(golden.toString(), () -> {
                    String arguments = golden.arguments();
                    Script script = script(
                            arguments.startsWith("--right ") ? arguments.substring(8) : RECORDED + "airlines.csv");
                    Run run = run(arguments + " --parallelism 3");
                    run.assertRows(script.results(!arguments.equals("--naive")).stream()
                            .map(BroadcastLessonTest::line)
                            .toList());
                    golden.assertPrinted(run);
                }));
    }

    @TestFactory
    Stream<DynamicTest> printsAndDrawsWhatTheDocsShow() {
        return Transcripts.check(MODULE, BroadcastLesson::main);
    }

    @Test
    void codesAndKindsMayBeInEitherLetterCase() {
        assertThat(run(Inputs.of(ONE_FLIGHT, PUT + "Loaded,,,2013-02-07 12:00\n"))
                        .column("airline"))
                .containsExactly("US Airways");
    }

    @Test
    void withoutTheMarkerNothingComesOutAndTheRunSaysWhy() {
        Run run = run(Inputs.of(ONE_FLIGHT, PUT) + "--explain");
        assertThat(run.rows()).isEmpty();
        assertThat(run.err()).contains("every flight is held for ever", "it is still held");
    }

    @Test
    void anAirlineWithoutANameIsRefused() {
        assertThat(run(Inputs.of(ONE_FLIGHT, PUT.replace("US Airways", ""))).refusal())
                .contains("line 2", "column name");
    }

    private static Run run(String arguments) {
        return Run.of(BroadcastLesson::main, arguments);
    }

    /** Of the two files' next rows, the earlier arrives first. */
    private static Script script(String airlinesFile) {
        Queue<Flight> flights = new ArrayDeque<>(cells(RECORDED + "flights.csv")
                .map(row -> new Flight(0, row[1], Integer.parseInt(row[2]), null, "", "", Instant.parse(row[6])))
                .toList());
        List<Object> rows = new ArrayList<>();
        cells(airlinesFile).forEach(row -> {
            Instant time = Instant.parse(row[3]);
            while (!flights.isEmpty() && !flights.element().scheduled().isAfter(time)) {
                rows.add(flights.remove());
            }
            rows.add(new AirlineChange(
                    AirlineChange.Kind.valueOf(row[0].toUpperCase(Locale.ROOT)), row[1], row[2], time));
        });
        rows.addAll(flights);
        return new Script(rows);
    }

    private static Stream<String[]> cells(String file) {
        return Repository.read(Repository.ROOT.resolve(file)).lines().skip(1).map(line -> line.split(","));
    }

    private static String line(NamedFlight named) {
        return "{\"scheduled\":\"%s\",\"flight\":\"%s %s\",\"airline\":%s}"
                .formatted(
                        named.flight().scheduled().toString().substring(11, 16),
                        named.flight().carrier(),
                        named.flight().number(),
                        named.airline() == null ? null : '"' + named.airline().name() + '"');
    }
}
