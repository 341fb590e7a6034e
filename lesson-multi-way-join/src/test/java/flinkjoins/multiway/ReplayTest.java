package flinkjoins.multiway;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.common.model.Departure;
import flinkjoins.common.model.Flight;
import flinkjoins.joins.MatchJoin;
import flinkjoins.testkit.RowsHeld;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ReplayTest {
    private static final String THREE_FLIGHTS =
            "--left lesson-multi-way-join/data/flights.csv --departures lesson-multi-way-join/data/departures.csv"
                    + " --key JFK --from 2013-02-08T10:00 --to 2013-02-09T05:00";

    @Test
    void aCancelledFlightIsStillHeldWithItsWeatherWhenTheOthersHaveLeft() throws IOException {
        RowsHeld held = RowsHeld.in(MultiWayLesson::main, "--trips " + THREE_FLIGHTS);

        assertThat(held.after("departure 117697"))
                .contains("flight AA 1141 from JFK", "departure 117383 from JFK", "visibility 10.0 at JFK");
        assertThat(held.after("2013-02-09 05:00:00.000 arrives"))
                .startsWith("flight DL 120 from JFK", "visibility 6.0 at JFK")
                .noneMatch(row -> row.matches("flight (AA|B6).*|departure.*"));
    }

    @Test
    void aShorterBoundInTheCodeFreesTheCancelledFlightSooner() throws IOException {
        Exercise.Answer threeHours = (flights, departures, weather) -> MultiWayLesson.addWeather(
                MatchJoin.of(flights.keyBy(Flight::id), departures.keyBy(Departure::id))
                        .between(Duration.ofHours(-1), Duration.ofHours(3))
                        .leftOuter()
                        .keepLeftTime()
                        .apply(Outcome::of),
                weather);
        RowsHeld held = RowsHeld.in(args -> Exercise.run(args, threeHours), THREE_FLIGHTS);

        assertThat(held.rule()).contains("up to 3 h");
        assertThat(held.after("2013-02-09 05:00:00.000 arrives")).doesNotContain("flight DL 120 from JFK");
    }

    @Test
    void theRowsHeldByTheOneOperatorAreNotClaimedToBeKnown() throws IOException {
        assertThat(RowsHeld.in(MultiWayLesson::main, "--join union --trips " + THREE_FLIGHTS)
                        .rule())
                .isEmpty();
    }
}
