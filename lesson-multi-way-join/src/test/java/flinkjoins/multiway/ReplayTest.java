package flinkjoins.multiway;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.RowsHeld;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ReplayTest {

    @Test
    void aCancelledFlightIsStillHeldWithItsWeatherWhenTheOthersHaveLeft() throws IOException {
        RowsHeld held = RowsHeld.in(
                MultiWayLesson::main,
                "--trips --left lesson-multi-way-join/data/flights.csv --departures lesson-multi-way-join/data/departures.csv"
                        + " --key JFK --from 2013-02-08T10:00 --to 2013-02-09T05:00");

        assertThat(held.after("departure 117697"))
                .contains("flight AA 1141 from JFK", "departure 117383 from JFK", "visibility 10.0 at JFK");
        assertThat(held.after("2013-02-09 05:00:00.000 arrives"))
                .startsWith("flight DL 120 from JFK", "visibility 6.0 at JFK")
                .noneMatch(row -> row.matches("flight (AA|B6).*|departure.*"));
    }
}
