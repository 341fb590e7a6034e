package flinkjoins.rows;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({
        "733, 733 ms, 733 ms",
        "90500, 90.5 s, 91 s",
        "5400000, 90 min, 90 min",
        "28799990, 7 h 59 min 59.99 s, 8 h",
        "-48540000, -13 h 29 min, -13 h 29 min",
        "262900000, 3 d 61 min 40 s, 3 d 1 h"
    })
    void aLongDurationIsWrittenInSeveralUnits(long millis, String exact, String rough) {
        assertThat(Durations.format(millis)).isEqualTo(exact);
        assertThat(Durations.roughly(millis)).isEqualTo(rough);
    }
}
