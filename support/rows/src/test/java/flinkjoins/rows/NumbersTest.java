package flinkjoins.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flinkjoins.rows.ReadSettings.Decimal;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest {

    private static BigDecimal parse(String text, Decimal usual, Decimal stated) {
        return Numbers.parse(text, usual, stated, clue -> false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"en-US", "de-DE", "fr-FR", "de-CH"})
    void anAmountReadsBackFromAnyLocaleInAnyKindOfFile(String locale) {
        Random random = new Random(locale.hashCode());
        for (int i = 0; i < 500; i++) {
            BigDecimal amount = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), 2);
            String text = String.format(Locale.forLanguageTag(locale), random.nextBoolean() ? "%,.2f" : "%.2f", amount);

            assertThat(parse(text, Decimal.POINT, null)).as(text).isEqualTo(amount);
            assertThat(parse(text, Decimal.COMMA, null)).as(text).isEqualTo(amount);
        }
    }

    @Test
    void indianGroupsAndTypesetCharactersAreRead() {
        assertThat(parse("−１２．５", Decimal.POINT, null)).isEqualTo("-12.5");
        assertThat(parse("12,34,567.50", Decimal.POINT, null)).isEqualTo("1234567.50");
    }

    @Test
    void threeDigitsAfterAnUnusualMarkNeedTheOption() {
        assertThat(parse("1.234", Decimal.POINT, null)).isEqualTo("1.234");
        assertThat(parse("1,234", Decimal.COMMA, null)).isEqualTo("1.234");
        assertThatThrownBy(() -> parse("1,234", Decimal.POINT, null)).hasMessageContaining("--decimal");
        assertThatThrownBy(() -> parse("1.234", Decimal.COMMA, null)).hasMessageContaining("--decimal");
        assertThat(parse("1,234", Decimal.POINT, Decimal.POINT)).isEqualTo("1234");
        assertThat(parse("1.234", Decimal.COMMA, Decimal.POINT)).isEqualTo("1.234");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1e999999999",
                "1e-999999999",
                "1e99999999999",
                "123456789012345678901",
                "1,2,3",
                "10²",
                "12.34.567",
                "1,234.567,89",
                "1.234 567,5",
                "0,123,456",
                "1.2.3",
                "1,234,5",
                "NaN",
                "."
            })
    void refuses(String text) {
        assertThatThrownBy(() -> parse(text, Decimal.POINT, null)).isInstanceOf(BadInputException.class);
    }
}
