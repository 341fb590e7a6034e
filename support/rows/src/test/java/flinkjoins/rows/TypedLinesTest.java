package flinkjoins.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypedLinesTest {
    private static final Instant NOW = Instant.ofEpochMilli(42);

    private static final ReadSettings PLAIN = ReadSettings.plain(ZoneOffset.UTC, false);

    record Trip(String from, String to, BigDecimal fare, Instant time) {}

    private final TypedLines<Trip> lines = new TypedLines<>(Columns.of(Trip.class, "from,to,fare,time"), PLAIN);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "AMS,OSL,6.42",
                " AMS , OSL , 6.42 , ",
                "AMS;OSL;6,42",
                "AMS\tOSL\t6.420\t42",
                "{\"from\":\"AMS\",\"to\":\"OSL\",\"fare\":6.42}"
            })
    void aLineWithoutATimeTakesThatOfItsArrival(String line) {
        assertThat(lines.parse(line, NOW)).isEqualTo(new Trip("AMS", "OSL", new BigDecimal("6.42"), NOW));
    }

    @Test
    void aCodeThatWasSavedAsAFractionIsStillTheSameCode() {
        TypedLines<String> codes = new TypedLines<>(Columns.of("id,name", row -> row.code("id")), PLAIN);

        assertThat(codes.parse("101.0,A", NOW)).isEqualTo("101");
        assertThat(codes.parse("v1.0,A", NOW)).isEqualTo("v1.0");
    }

    @Test
    void aHeaderSetsTheOrderOfTheColumns() {
        assertThat(lines.parse("fare,to,from", NOW)).isNull();
        assertThat(lines.parse("6.42,OSL,AMS", NOW).from()).isEqualTo("AMS");
    }
}
