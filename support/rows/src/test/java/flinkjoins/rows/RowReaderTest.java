package flinkjoins.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RowReaderTest extends OrderFiles {
    private static <V> V pick(Random random, List<V> values) {
        return values.get(random.nextInt(values.size()));
    }

    @Test
    void aFileAsPeopleSaveItGivesTheRowsOfACleanOne() throws IOException {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed * 7_919L);
            List<Order> orders = Stream.generate(() -> new Order(
                            pick(random, List.of("A", "男", "a,b;c", "say \"hi\"", "two\nlines")),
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
        String separator = pick(random, List.of(",", ";", "\t"));
        String newline = pick(random, List.of("\n", "\r\n"));
        List<Integer> order = new ArrayList<>(List.of(0, 1, 2, 3, 4));
        Collections.shuffle(order, random);
        Function<List<String>, String> line = cells -> order.stream()
                        .map(cells::get)
                        .map(cell -> cell.matches("(?s).*[,;\"\n].*") || random.nextBoolean()
                                ? '"' + cell.replace("\"", "\"\"") + '"'
                                : " " + cell + "  ")
                        .collect(Collectors.joining(separator))
                + newline
                + pick(random, List.of("", "", newline, separator.repeat(4) + newline));
        StringBuilder file = new StringBuilder(random.nextBoolean() ? "\uFEFF" : "");
        file.append(random.nextBoolean() ? "Orders, \"total\" by time; 5\" boxes" + newline + newline : "");
        file.append(line.apply(List.of(
                pick(random, List.of("orderNo", "Order No", "ORDER_NO")), "Currency", "total", "TIME", "note")));
        for (Order row : orders) {
            String total =
                    row.total().stripTrailingZeros().toPlainString().replace('.', separator.equals(";") ? ',' : '.');
            String time = random.nextBoolean()
                    ? row.time().toString()
                    : Long.toString(row.time().toEpochMilli());
            file.append(line.apply(List.of(row.orderNo(), "CNY", total, time, "")));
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
                        .hasMessageMatching(".*f(, .*line \\d+|: this is not UTF-8).*");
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
                new String[] {"[" + json("1") + "]", "f, line 1: this looks like a JSON array"},
                new String[] {
                    "\"Daily rates\"\n\n\"day\",\"CNYUSD\"\n\"2024-06-03\",\"7.00\"",
                    "f, line 3, column orderNo: the header lacks it, and has day, CNYUSD"
                },
                new String[] {
                    "orderNo,currency,time,total,note\nA,CNY,0,1,234.50,", "f, line 2: it has 6 cells for 5 columns"
                },
                new String[] {HEADER + "NULL,CNY,1,0", "f, line 2, column orderNo: NULL stands for a blank"},
                new String[] {HEADER + "\\N,CNY,1,0", "f, line 2, column orderNo: \\N stands for a blank"},
                new String[] {HEADER + "1.23457E+11,CNY,1,0", "column orderNo: \"1.23457E+11\" has lost its last digits"
                },
                new String[] {HEADER + "A,CNY,12.34.567,0", "column total: \"12.34.567\" is not a number"},
                new String[] {json("300B"), "f, line 1, column total: this is not JSON: character 44 should be a comma"
                });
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

        assertThat(read(gbk, new ReadSettings(ZoneOffset.UTC, "GBK", null, null, null, false, false), refusal -> {}))
                .isEqualTo(read(file.getBytes(UTF_8)));
        assertThat(read(file.getBytes(StandardCharsets.UTF_16))).isEqualTo(read(file.getBytes(UTF_8)));
        assertThatThrownBy(() -> read(gbk)).hasMessageContainingAll("f, line 3, column orderNo", "--encoding");
    }

    @Test
    void anExtraHeadingInAnotherEncodingIsRefusedOnlyIfRowsTakeAllColumns() throws IOException {
        assertThat(read("orderNo,currency,total,time,备注\nA,CNY,1,0,x".getBytes(Charset.forName("GBK"))))
                .hasSize(1);

        Columns<Long> all = Columns.including(List.of("time"), Cells::line);
        assertThatThrownBy(() -> RowFile.onDisk(folder.resolve("f").toString(), all, PLAIN)
                        .open(bad -> {}))
                .hasMessageContainingAll("f, line 1", "--encoding");
    }

    @Test
    void aGzippedFileIsReadAndACutOneRefused() throws IOException {
        String file = HEADER + "A,CNY,1,0\n".repeat(50_000);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(file.getBytes(UTF_8));
        }

        assertThat(read(packed.toByteArray())).hasSize(50_000);
        for (int kept : new int[] {5, 30, packed.size() - 20}) {
            assertThatThrownBy(() -> read(Arrays.copyOf(packed.toByteArray(), kept), PLAIN, skipped -> {}))
                    .hasMessageContaining("it cannot be read");
        }
    }

    @Test
    void aWorkbookIsRefusedAsOne() throws IOException {
        ByteArrayOutputStream workbook = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(workbook)) {
            out.putNextEntry(new ZipEntry("xl/workbook.xml"));
        }

        assertThatThrownBy(() -> read(workbook.toByteArray()))
                .hasMessageContainingAll(".xlsx", "save the sheet as CSV");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void utf16WithoutAByteOrderMarkIsRefusedWithTheOptionThatReadsIt(String encoding) throws IOException {
        byte[] file = (HEADER + "A,CNY,1,0\n").getBytes(encoding);

        assertThatThrownBy(() -> read(file)).hasMessageContaining("--encoding " + encoding);
        assertThat(read(file, new ReadSettings(ZoneOffset.UTC, encoding, null, null, null, false, false), bad -> {}))
                .hasSize(1);
    }

    @Test
    void oneStrayZeroByteDoesNotMakeAFileUtf16() throws IOException {
        assertThat(read(HEADER + "A\0,CNY,1,0")).hasSize(1);
    }

    @Test
    void headingsMaySpanLines() throws IOException {
        String header = "5\" boxes\n\"Order\nNo\",currency,total,time,\"Note\n(free text)\"\n";

        assertThat(read(header + "A,CNY,1,0,x")).isEqualTo(read(HEADER + "A,CNY,1,0"));
        assertThatThrownBy(() -> read(header + "A,CNY,x,0,x")).hasMessageContaining("f, line 5, column total");
    }

    @Test
    void aSeparatorAfterARequiredLastColumnAndTheCodeNaAreRead() throws IOException {
        assertThat(read(HEADER + "NA,CNY,1,0,,")).map(Order::orderNo).containsExactly("NA");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "A,CNY,1,0,\"urgent\nB,CNY,2,0,x\nC,CNY,3,0,screen 15\"\nD,CNY,4,0,y",
                "A,CNY,1,0,\"urgent\r\nC,CNY,3,0,screen 15\"",
                "\"A,CNY,1,0,x\nB\",CNY,2,0,x",
                "A,CNY,1,0,\"x\nB\",CNY,2,0,x"
            })
    void aQuoteThatSwallowsRowsStopsTheRunEvenIfBadRowsAreSkipped(String rows) {
        byte[] file = ("orderNo,currency,total,time,note\n" + rows).getBytes(UTF_8);

        assertThatThrownBy(() -> read(file, PLAIN, skipped -> {}))
                .hasMessageContaining("f, line 2: a quote that opens here");
    }

    @Test
    void aHeadingThatSwallowsRowsIsRefused() {
        assertThatThrownBy(() -> read("orderNo,currency,total,time,\"note\nA,CNY,1,0,x\nB,CNY,1,0,15\"\nC,CNY,1,0,x"))
                .hasMessageContaining("f, line 1: a quote that opens here");
    }

    @Test
    void anAddressOfSeveralLinesIsOneCell() throws IOException {
        assertThat(read("orderNo,currency,total,time,note\nA,CNY,1,0,\"Ann\nFlat 2, 5, High St, Leeds, UK\""))
                .hasSize(1);
    }

    @Test
    void rowsAfterABadOneAreStillRead() throws IOException {
        String file = HEADER + "A,CNY,1,0\nB,CNY,x,0\n" + "C".repeat(2_000_000) + "\nD,CNY,1,0\nE,CNY,1,never";
        List<BadInputException> bad = new ArrayList<>();

        assertThat(read(file.getBytes(UTF_8), PLAIN, bad::add))
                .map(Order::orderNo)
                .containsExactly("A", "D");
        assertThat(bad)
                .map(refusal -> refusal.getMessage().replaceAll(".*(f, line \\d).*", "$1"))
                .containsExactly("f, line 3", "f, line 4", "f, line 6");
    }
}
