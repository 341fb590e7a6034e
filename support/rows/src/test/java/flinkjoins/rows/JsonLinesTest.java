package flinkjoins.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonLinesTest extends OrderFiles {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "300L",
                "0x10",
                "01",
                "+1",
                ".5",
                "1.",
                "NaN",
                "'1'",
                "1/**/",
                "1 \"x\":2",
                "1,",
                "1,x:2",
                "1,\"x\":[1,]",
                "1,\"x\":[1 2]",
                "1,\"x\":new Date(0)",
                "1,\"x\":\"\\q\"",
                "1,\"x\":\"a\tb\"",
                "1,\"x\":nullx"
            })
    void whatOnlyLooksLikeJsonIsRefused(String total) {
        assertThatThrownBy(() -> read(json(total))).hasMessageContainingAll("f, line 1", "this is not JSON");
    }

    @Test
    void aTitleAboveTheRowsIsPassedOverButADamagedRowIsNot() throws IOException {
        assertThatThrownBy(() -> read(json("1").substring(1) + "\n" + json("1")))
                .hasMessageContaining("f, line 1");
        assertThat(read("// exported today\n" + json("1"))).isEqualTo(read(json("1")));
    }

    @Test
    void thousandsOfCommentsAreRefusedLikeOne() {
        assertThatThrownBy(() -> read(json("/**/".repeat(60_000)))).hasMessageContaining("this is not JSON");
    }

    @Test
    void escapesSpacesAndNestedValuesAreJson() throws IOException {
        String line = " { \"order\\u004eo\" : \"a\\\"\\\\\\n\\u7537\" , \"x\" : [ { } , [ ] , null , -1.5E+3 ] ,"
                + "\"currency\":\"CNY\",\"total\":15e-1,\"time\":0,"
                + "\"goods\":[{\"type\":\"pear\",\"unitPrice\":0.75,\"quantity\":2}]} ";

        assertThat(read(line))
                .containsExactly(new Order(
                        "a\"\\\n男",
                        "CNY",
                        new BigDecimal("1.50"),
                        Instant.EPOCH,
                        List.of(new Goods("pear", new BigDecimal("0.75"), 2))));
    }

    @Test
    void aTypeFieldInJsonIsOnlyAField() throws IOException {
        String file = json("1").replace("{", "{\"@type\":\"java.lang.Thread\",\"x\":{\"@type\":\"java.lang.Thread\"},");

        assertThat(read(file.getBytes(UTF_8))).isEqualTo(read(json("1").getBytes(UTF_8)));
    }
}
