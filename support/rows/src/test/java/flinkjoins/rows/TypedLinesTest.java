package flinkjoins.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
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
        TypedLines<String> codes =
                new TypedLines<>(Columns.including(List.of("id", "name"), row -> row.code("id")), PLAIN);

        assertThat(codes.parse("101.0,A", NOW)).isEqualTo("101");
        assertThat(codes.parse("v1.0,A", NOW)).isEqualTo("v1.0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "AMS,OSL,1,1970-01-01T00:00:00.042001Z",
                "{\"from\":\"AMS\",\"to\":\"OSL\",\"fare\":1,\"time\":\"1970-01-01T00:00:00.042001Z\"}"
            })
    void aPartOfAMillisecondIsRefusedUnlessTheCutIsAccepted(String line) {
        ReadSettings cutting = new ReadSettings(ZoneOffset.UTC, "UTF-8", null, null, null, true, false);
        TypedLines<Trip> cut = new TypedLines<>(Columns.of(Trip.class, "from,to,fare,time"), cutting);

        assertThatThrownBy(() -> lines.parse(line, Instant.EPOCH))
                .hasMessageContainingAll("column time", "--cut-to-millis");
        assertThat(cut.parse(line, Instant.EPOCH).time()).isEqualTo(NOW);
        assertThat(lines.parse(line.replace("001Z", "000Z"), Instant.EPOCH).time())
                .isEqualTo(NOW);
    }

    @Test
    void aHeaderSetsTheOrderOfTheColumns() {
        assertThat(lines.parse("fare,to,from", NOW)).isNull();
        assertThat(lines.parse("6.42,OSL,AMS", NOW).from()).isEqualTo("AMS");
    }
}
