package flinkjoins.broadcast;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.RowsHeld;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ReplayTest {

    @Test
    void theJoinHoldsTheTableAndTheFlightsThatWaitForIt() throws IOException {
        RowsHeld held = RowsHeld.in(BroadcastLesson::main, "");

        assertThat(held.after("AA is American")).containsExactly("flight US 1117", "AA is American Airlines Inc.");
        assertThat(held.after("the run ends"))
                .containsExactly(
                        "AA is American Airlines Inc.", "UA is United Air Lines Inc.", "US is American Airlines Inc.");
    }

    @Test
    void theNaiveJoinHoldsNoFlight() throws IOException {
        assertThat(RowsHeld.in(BroadcastLesson::main, "--naive").after("AA is American"))
                .containsExactly("AA is American Airlines Inc.");
    }
}
