package flinkjoins.broadcast;

import static flinkjoins.broadcast.Script.flight;
import static flinkjoins.broadcast.Script.loaded;
import static flinkjoins.broadcast.Script.put;
import static org.assertj.core.api.Assertions.assertThat;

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
        assertThat(join.results())
                .map(named -> named.airline() == null ? null : named.airline().name())
                .as("the names of FL and US %s", when)
                .containsExactly(names);
    }
}
