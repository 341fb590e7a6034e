package flinkjoins.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A cell with two readings takes the one that the other cells of its column show. */
class ColumnFormatTest extends OrderFiles {

    private static String totals(String separator, String... totals) {
        StringBuilder file = new StringBuilder(HEADER.replace(",", separator));
        for (String total : totals) {
            file.append(String.join(separator, "A", "CNY", '"' + total + '"', "0\n"));
        }
        return file.toString();
    }

    private static String times(String... times) {
        return HEADER + "A,CNY,1," + String.join("\nA,CNY,1,", times);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {
                "2.500 1.234,50 2500.00",
                "2,500 1,234.50 2500.00",
                "2.500 0,5 2500.00",
                "2,500 1,000,000 2500.00",
                "2.500 0.125 2.50",
                "2,500 1234,567 2.50",
                "2,500 1.000.000 2.50"
            })
    void anotherCellSettlesTheMarkFromAboveOrBelowInAnyKindOfFile(String unclear, String clear, String right)
            throws IOException {
        for (String separator : List.of(",", ";", "\t", "|")) {
            assertThat(read(totals(separator, unclear, "7", clear)).get(0).total())
                    .isEqualTo(right);
            assertThat(read(totals(separator, clear, "7", unclear)).get(2).total())
                    .isEqualTo(right);
        }
        assertThat(read(json('"' + unclear + '"') + "\n" + json('"' + clear + '"'))
                        .get(0)
                        .total())
                .isEqualTo(right);
    }

    @Test
    void anOptionDecidesOnlyWhereTheColumnDoesNot() throws IOException {
        ReadSettings said = new ReadSettings(
                ZoneOffset.UTC, "UTF-8", null, ReadSettings.DateOrder.DMY, ReadSettings.Decimal.COMMA, false, false);
        String shown = HEADER + "A,CNY,6.125,03/05/2024\nA,CNY,6.25,03/25/2024";
        String notShown = HEADER + "A,CNY,6.125,03/05/2024";

        assertThat(JsonLine.of(read(shown.getBytes(UTF_8), said, bad -> {}).get(0)))
                .contains("6.125", "2024-03-05");
        assertThat(JsonLine.of(read(notShown.getBytes(UTF_8), said, bad -> {}).get(0)))
                .contains("6125", "2024-05-03");
    }

    @Test
    void aJsonNumberAlwaysHasAPoint() throws IOException {
        assertThat(read(json("2.500") + "\n" + json("\"0,5\"")).get(0).total()).isEqualTo("2.50");
    }

    @Test
    void aColumnWithBothMarksSettlesNothing() throws IOException {
        assertThatThrownBy(() -> read(totals(",", "1.50", "2.500", "1,50")))
                .hasMessageContainingAll("line 3, column total", "both decimal points and decimal commas", "--decimal");
        assertThat(read(totals(",", "1.50", "1,50")))
                .allMatch(order -> order.total().doubleValue() == 1.5);
    }

    @Test
    void withoutAClueOnlyCommasAndSemicolonsImplyAMark() throws IOException {
        assertThat(read(totals(",", "2.500", "7")).get(0).total()).isEqualTo("2.50");
        assertThat(read(totals(";", "2,500", "7")).get(0).total()).isEqualTo("2.50");
        assertThatThrownBy(() -> read(totals("\t", "2.500", "7"))).hasMessageContaining("--decimal");
    }

    @Test
    void anotherDateSettlesTheOrderOfDayAndMonth() throws IOException {
        assertThat(read(times("03/05/2024", "25/05/2024")).get(0).time()).isEqualTo("2024-05-03T00:00:00Z");
        assertThat(read(times("03/05/2024", "05/25/2024")).get(0).time()).isEqualTo("2024-03-05T00:00:00Z");
        assertThatThrownBy(() -> read(times("03/05/2024", "25/05/2024", "05/25/2024")))
                .hasMessageContaining("--date-order");
    }

    @Test
    void digitsAreADateOnlyIfAllTheDigitsInTheColumnAre() throws IOException {
        assertThat(read(times("20240305", "202403060900")))
                .map(order -> order.time().toString())
                .containsExactly("2024-03-05T00:00:00Z", "2024-03-06T09:00:00Z");
        String mixed = times("20240305", "20240400");
        assertThatThrownBy(() -> read(mixed)).hasMessageContainingAll("looks like a date", "--time-unit ms");
        ReadSettings millis = new ReadSettings(ZoneOffset.UTC, "UTF-8", ReadSettings.Unit.MS, null, null, false, false);
        assertThat(read(mixed.getBytes(UTF_8), millis, bad -> {}).get(0).time())
                .isEqualTo(Instant.ofEpochMilli(20240305));
    }
}
