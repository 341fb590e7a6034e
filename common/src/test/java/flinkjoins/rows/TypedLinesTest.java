package flinkjoins.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flinkjoins.common.data.OrderData;
import flinkjoins.common.data.StaffData;
import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Staff;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypedLinesTest {
    private static final Instant NOW = Instant.ofEpochMilli(42);

    private final TypedLines<ExchangeRate> lines =
            new TypedLines<>(OrderData.RATES.columns(), ReadSettings.plain(ZoneOffset.UTC, false));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CNY,USD,6.42",
                " cny , usd , 6.42 , ",
                "CNY;USD;6,42",
                "CNY\tUSD\t6.42\t42",
                "{\"from\":\"CNY\",\"to\":\"USD\",\"rate\":6.42}"
            })
    void aLineWithoutATimeTakesThatOfItsArrival(String line) {
        assertThat(lines.parse(line, NOW)).isEqualTo(new ExchangeRate("CNY", "USD", new BigDecimal("6.42"), NOW));
    }

    @Test
    void aStaffIdThatWasSavedAsAFractionIsStillTheSameId() {
        TypedLines<Staff> staff = new TypedLines<>(
                StaffData.STAFF_AND_PROFILES.left().columns(), ReadSettings.plain(ZoneOffset.UTC, false));

        assertThat(staff.parse("101.0,A", NOW)).isEqualTo(staff.parse("101,A", NOW));
        assertThat(staff.parse("v1.0,A", NOW).id()).isEqualTo("v1.0");
    }

    @Test
    void aHeaderSetsTheOrderOfTheColumns() {
        assertThat(lines.parse("rate,to,from", NOW)).isNull();
        assertThat(lines.parse("6.42,USD,CNY", NOW).from()).isEqualTo("CNY");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CNY,USD,0", "CNY,USD,-6.42"})
    void aRateOfZeroOrLessIsRefused(String line) {
        assertThatThrownBy(() -> lines.parse(line, NOW)).hasMessageContainingAll("column rate", "not above zero");
    }
}
