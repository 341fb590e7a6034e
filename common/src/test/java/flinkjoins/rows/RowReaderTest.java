package flinkjoins.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import flinkjoins.common.data.Generator;
import flinkjoins.common.data.OrderData;
import flinkjoins.common.model.Order;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RowReaderTest {
    private static final ReadSettings PLAIN = ReadSettings.plain(ZoneOffset.UTC, false);
    private static final String HEADER = "orderNo,currency,total,time\n";

    private static List<Order> read(byte[] file, ReadSettings settings, Consumer<BadInputException> badRows)
            throws IOException {
        try (RowReader<Order> reader =
                new RowReader<>("f", new ByteArrayInputStream(file), OrderData.ORDERS.columns(), settings, badRows)) {
            return Stream.generate(reader::next).takeWhile(Objects::nonNull).toList();
        }
    }

    private static List<Order> read(byte[] file) throws IOException {
        return read(file, PLAIN, refusal -> {
            throw refusal;
        });
    }

    private static String json(String total) {
        return "{\"orderNo\":\"A\",\"currency\":\"CNY\",\"total\":" + total + ",\"time\":0}";
    }

    @Test
    void aFileAsPeopleSaveItGivesTheRowsOfACleanOne() throws IOException {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed * 7_919L);
            List<Order> orders = Stream.generate(() -> new Order(
                            Generator.pick(random, List.of("A", "男", "a,b;c", "say \"hi\"", "two\nlines")),
                            "CNY",
                            BigDecimal.valueOf(random.nextInt(1_000_000), 2),
                            Instant.ofEpochMilli(1_600_000_000_000L + random.nextInt()),
                            List.of()))
                    .limit(random.nextInt(6))
                    .toList();
            String file = messy(orders, random);

            assertThat(read(file.getBytes(UTF_8))).as(file).isEqualTo(orders);
        }
    }

    private static String messy(List<Order> orders, Random random) {
        String separator = Generator.pick(random, List.of(",", ";", "\t"));
        String newline = Generator.pick(random, List.of("\n", "\r\n"));
        List<Integer> order = new ArrayList<>(List.of(0, 1, 2, 3, 4));
        Collections.shuffle(order, random);
        Function<List<String>, String> line = cells -> order.stream()
                        .map(cells::get)
                        .map(cell -> cell.matches("(?s).*[,;\"\n].*") || random.nextBoolean()
                                ? '"' + cell.replace("\"", "\"\"") + '"'
                                : " " + cell + "  ")
                        .collect(Collectors.joining(separator))
                + newline
                + Generator.pick(random, List.of("", "", newline, separator.repeat(4) + newline));
        StringBuilder file = new StringBuilder(random.nextBoolean() ? "\uFEFF" : "");
        file.append(random.nextBoolean() ? "Orders, \"total\" by time; 5\" boxes" + newline + newline : "");
        file.append(line.apply(List.of(
                Generator.pick(random, List.of("orderNo", "Order No", "ORDER_NO")),
                "Currency",
                "total",
                "TIME",
                "note")));
        for (Order row : orders) {
            String total =
                    row.total().stripTrailingZeros().toPlainString().replace('.', separator.equals(";") ? ',' : '.');
            String time = random.nextBoolean()
                    ? row.time().toString()
                    : Long.toString(row.time().toEpochMilli());
            file.append(line.apply(List.of(row.orderNo(), random.nextBoolean() ? "cny" : "CNY", total, time, "")));
        }
        return file.toString();
    }

    @Test
    void damagedFilesAreReadOrRefusedButNeverCrash() {
        byte[] good = (json("1.5").replace("}", ",\"goods\":[{\"type\":\"pear\",\"unitPrice\":1,\"quantity\":2}]}")
                        + "\n")
                .getBytes(UTF_8);
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 5_000; i++) {
            byte[] file =
                    i % 2 == 0 ? good.clone() : (HEADER + "\"A\",CNY,1.5,2024-03-05T09:00:00+08:00\n").getBytes(UTF_8);
            for (int hits = 1 + random.nextInt(3); hits > 0; hits--) {
                file[random.nextInt(file.length)] =
                        (byte) (random.nextBoolean() ? random.nextInt() : "{}[]\",:e-9\n".charAt(random.nextInt(11)));
            }
            Throwable thrown = catchThrowable(() -> read(file));
            if (thrown != null) {
                assertThat(thrown)
                        .as(new String(file, UTF_8))
                        .isInstanceOf(BadInputException.class)
                        .hasMessageMatching("f, .*line \\d+.*");
                refused++;
            }
        }
        assertThat(refused).isBetween(1_000, 4_999);
    }

    static Stream<String[]> badFiles() {
        return Stream.of(
                new String[] {"title\norderNo,currency,time\nA,CNY,0", "f, line 2, column total: "},
                new String[] {"orderNo,currency,total,Total,time", "f, line 1, column total: the header has it twice"},
                new String[] {HEADER + "\nA,CNY,lots,0", "f, line 3, column total: \"lots\" is not a number"},
                new String[] {HEADER + "A, ,1,0", "f, line 2, column currency: it is blank"},
                new String[] {HEADER + "A,yuan,1,0", "f, line 2, column currency: \"yuan\" is not a currency"},
                new String[] {HEADER + "A,CNY,1", "f, line 2, column time: it is missing"},
                new String[] {HEADER + "A,CNY,6,42,0", "f, line 2: it has 5 cells for 4 columns"},
                new String[] {HEADER + "A,CNY,1,0\n\"B,CNY,1,0\nC,CNY,1,0", "f, after line 2: a quote is never closed"},
                new String[] {HEADER + "A".repeat(3_000_000) + ",CNY,1,0", "f, line 2: the line is longer than"},
                new String[] {"A".repeat(3_000_000), "f, line 1: the line is longer than"},
                new String[] {json("1") + "\n" + json("1e999999999"), "f, line 2, column total: "},
                new String[] {json("9".repeat(900_000)), "f, line 1, column total: "},
                new String[] {json("[".repeat(100_000)), "nested more than 100 deep"},
                new String[] {json("null"), "f, line 1, column total: it is missing"},
                new String[] {json("1") + json("2"), "f, line 1: this is not one JSON object"},
                new String[] {"[" + json("1") + "]", "f, line 1: this looks like a JSON array"});
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("badFiles")
    void aBadFileIsRefusedWithItsPlace(String file, String message) {
        assertThatThrownBy(() -> read(file.getBytes(UTF_8)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void otherEncodingsAreReadWhenNamedAndRefusedWhenNot() throws IOException {
        String file = HEADER + "A,CNY,1,0\n订单,CNY,1,0\n";
        byte[] gbk = file.getBytes(Charset.forName("GBK"));

        assertThat(read(gbk, new ReadSettings(ZoneOffset.UTC, "GBK", null, null, null, false), refusal -> {}))
                .isEqualTo(read(file.getBytes(UTF_8)));
        assertThat(read(file.getBytes(StandardCharsets.UTF_16))).isEqualTo(read(file.getBytes(UTF_8)));
        assertThatThrownBy(() -> read(gbk)).hasMessageContainingAll("f, line 3, column orderNo", "--encoding");
    }

    @Test
    void rowsAfterABadOneAreStillRead() throws IOException {
        String file = HEADER + "A,CNY,1,0\nB,CNY,x,0\n" + "C".repeat(2_000_000) + "\nD,CNY,1,0\nE,CNY,1,never";
        List<BadInputException> bad = new ArrayList<>();

        assertThat(read(file.getBytes(UTF_8), PLAIN, bad::add))
                .map(Order::orderNo)
                .containsExactly("A", "D");
        assertThat(bad)
                .map(refusal -> refusal.getMessage().substring(0, 9))
                .containsExactly("f, line 3", "f, line 4", "f, line 6");
    }

    @Test
    void aTypeFieldInJsonIsOnlyAField() throws IOException {
        String file = json("1").replace("{", "{\"@type\":\"java.lang.Thread\",\"x\":{\"@type\":\"java.lang.Thread\"},");

        assertThat(read(file.getBytes(UTF_8))).isEqualTo(read(json("1").getBytes(UTF_8)));
    }
}
