package flinkjoins.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    private static final ReadSettings SHANGHAI = ReadSettings.plain(ZoneId.of("Asia/Shanghai"), false);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "uuuu-MM-dd'T'HH:mm:ss.SSSXXX",
                "uuuu-MM-dd HH:mm:ss.SSS",
                "uuuu-MM-dd'T'HH:mm:ss.SSSSSSXX",
                "uuuu-MM-dd HH:mm:ss,SSS",
                "uuuu/M/d H:mm:ss.SSS",
                "uuuu-MM-dd HH:mm:ss.SSS X",
                "uuuu年M月d日 H:mm:ss.SSS",
                "d MMM uuuu HH:mm:ss.SSS",
                "MMMM d, uuuu h:mm:ss.SSS a",
                "uuuu-MM-dd'T'HH:mm:ss.SSSXXX'['VV']'"
            })
    void everySpellingOfARandomTimeReadsBack(String pattern) {
        Random random = new Random(pattern.hashCode());
        DateTimeFormatter settings =
                DateTimeFormatter.ofPattern(pattern, Locale.US).withZone(SHANGHAI.zone());
        for (int i = 0; i < 500; i++) {
            Instant time = Instant.ofEpochMilli(random.nextLong(700_000_000_000L, 4_000_000_000_000L));

            assertThat(SHANGHAI.time(settings.format(time)))
                    .as(settings.format(time))
                    .isEqualTo(time);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "2024/3/5 9:00:00, 2024-03-05T01:00:00Z",
        "2024-03-05, 2024-03-04T16:00:00Z",
        "2024-03-05t09:00z, 2024-03-05T09:00:00Z",
        "2024-03-05 09:00:00.5 UTC, 2024-03-05T09:00:00.500Z",
        "25/03/2024 08:00, 2024-03-25T00:00:00Z",
        "3/25/2024 8:00, 2024-03-25T00:00:00Z",
        "05.05.2024 08:00, 2024-05-05T00:00:00Z",
        "1602951665626, 2020-10-17T16:21:05.626Z",
        "1.602951665626E12, 2020-10-17T16:21:05.626Z",
        "20240305, 2024-03-04T16:00:00Z",
        "202403050900, 2024-03-05T01:00:00Z",
        "20240305090001, 2024-03-05T01:00:01Z",
        "20240305090001200, 2024-03-05T01:00:01.200Z",
        "1200, 1970-01-01T00:00:01.200Z",
        "86400000, 1970-01-02T00:00:00Z",
        "2024-03-05T09:00:01[Europe/Berlin], 2024-03-05T08:00:01Z",
        "2024-03-05 09:00 Europe/Berlin, 2024-03-05T08:00:00Z",
        "2024-10-27T02:30+02:00[Europe/Berlin], 2024-10-27T00:30:00Z",
        "2024-03-05T09:00:01.000999Z, 2024-03-05T09:00:01.000999Z",
        "-1, 1969-12-31T23:59:59.999Z"
    })
    void reads(String text, Instant time) {
        assertThat(SHANGHAI.time(text)).isEqualTo(time);
    }

    @ParameterizedTest
    @CsvSource({
        "03/05/2024 09:00, --date-order",
        "1602951665, --time-unit s",
        "1602951665626000, --time-unit",
        "999999999, nine digits",
        "20241305090000, looks like a date",
        "25032024, looks like a date",
        "20240305.0, looks like a date",
        "20240230, exists",
        "2024-03-05T09:00:00[Asia/Nowhere], unknown zone",
        "2024-03-05T25:00:00Z, exists",
        "1.60295E+12, lost its last digits",
        "45356.375, not a whole number",
        "2024-02-30 00:00, exists",
        "3/5/24 9:00, four-digit year",
        "2024-10-27 02:30, occurs twice",
        "2024-03-31 02:30, never occurs",
        "soon, is not a time"
    })
    void refusesWhatItWouldHaveToGuess(String text, String message) {
        assertThatThrownBy(() ->
                        ReadSettings.plain(ZoneId.of("Europe/Berlin"), false).time(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void optionsSettleTheUnitAndTheOrder() {
        ReadSettings said = new ReadSettings(
                ZoneOffset.UTC, "UTF-8", ReadSettings.Unit.S, ReadSettings.DateOrder.DMY, null, false, false);

        assertThat(said.time("1602951665.626")).isEqualTo("2020-10-17T16:21:05.626Z");
        assertThat(said.time("03/05/2024")).isEqualTo("2024-05-03T00:00:00Z");
    }
}
