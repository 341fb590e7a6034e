package flinkjoins.broadcast;

import static flinkjoins.broadcast.Script.flight;
import static flinkjoins.broadcast.Script.loaded;
import static flinkjoins.broadcast.Script.put;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.runner.launch.GoldenCheck;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ExerciseTest {

    @Test
    void flightsSeeTheLastTableThatHasLoaded() throws Exception {
        check(Exercise::new);
    }

    static void check(Supplier<NameAtOnce> answer) throws Exception {
        try (Subtasks join = new Subtasks(answer)) {
            send(join, put("FL", "AirTran"), put("US", "US Airways"), loaded());
            expect(join, "once the first table has loaded", "AirTran", "US Airways");
            send(join, put("US", "American"));
            expect(join, "while a second table is loading", "AirTran", "US Airways");
            join.restart(2);
            send(join, loaded());
            expect(join, "once the second table, which lacks FL, has loaded after a restart", null, "American");
            send(join, put("FL", "Southwest"), loaded());
            expect(join, "once a third table, which lacks US, has loaded", "Southwest", null);
        }
    }

    private static void send(Subtasks join, Object... rows) throws Exception {
        for (Object row : rows) {
            join.send(row);
        }
    }

    private static void expect(Subtasks join, String when, String... names) throws Exception {
        join.results().clear();
        send(join, flight("FL", 1), flight("US", 2));
        String expected = line("FL", names[0]) + line("US", names[1]);
        String actual = join.results().stream()
                .map(named -> line(
                        named.flight().carrier(),
                        named.airline() == null ? null : named.airline().name()))
                .collect(joining());
        assertThat(actual)
                .withFailMessage(
                        "The flights got other names than they should %s:%n%s",
                        when, GoldenCheck.diff(expected, actual))
                .isEqualTo(expected);
    }

    private static String line(String carrier, String name) {
        return carrier + ": " + name + "\n";
    }
}
