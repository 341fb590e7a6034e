package flinkjoins.cdc;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.RowsHeld;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ReplayTest {

    @Test
    void aRegularJoinHoldsBothTablesAsTheyAreNow() throws IOException {
        assertThat(RowsHeld.in(CdcJoinLesson::main, "--changelog").after("the run ends"))
                .containsExactly("insert 102 lamp", "update Ada York", "insert 103 rug", "update 101 teapot");
    }

    @Test
    void aTemporalJoinLetsGoOfAReplacedVersion() throws IOException {
        assertThat(RowsHeld.in(CdcJoinLesson::main, "--join temporal").after("insert 103 rug"))
                .containsExactly("insert Bo Oslo", "update Ada York", "insert 103 rug");
    }

    @Test
    void aLookupHoldsNoRow() throws IOException {
        RowsHeld held = RowsHeld.in(CdcJoinLesson::main, "--join lookup");

        assertThat(held.rule()).startsWith("A lookup holds no row");
        assertThat(held.after("insert 103 rug")).isEmpty();
    }
}
