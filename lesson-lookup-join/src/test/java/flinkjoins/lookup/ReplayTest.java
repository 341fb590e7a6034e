package flinkjoins.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.RowsHeld;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ReplayTest {

    @Test
    void aLookupHoldsNoRowButATemporalJoinHoldsThePlanes() throws IOException {
        RowsHeld lookup = RowsHeld.in(LookupLesson::main, "");

        assertThat(lookup.rule()).contains("no row in keyed state");
        assertThat(lookup.after("flight US 2169")).isEmpty();
        assertThat(RowsHeld.in(LookupLesson::main, "--method temporal").after("flight US 2169"))
                .contains("plane N768US with 179 seats", "plane N11547 with 55 seats");
    }
}
