package flinkjoins.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.io.TempDir;

/** Writes a file named f, and reads orders from it. */
abstract class OrderFiles {
    static final ReadSettings PLAIN = ReadSettings.plain(ZoneOffset.UTC, false);
    static final String HEADER = "orderNo,currency,total,time\n";
    static final Columns<Order> ORDERS = Columns.of(Order.class, "orderNo,currency,total,time")
            .reading("orderNo", Cells::key)
            .reading("currency", Cells::key);

    record Order(String orderNo, String currency, BigDecimal total, Instant time, List<Goods> goods) {}

    record Goods(String type, BigDecimal unitPrice, int quantity) {}

    @TempDir
    Path folder;

    List<Order> read(byte[] file, ReadSettings settings, Consumer<BadInputException> badRows) throws IOException {
        List<Order> orders = new ArrayList<>();
        RowFile.onDisk(Files.write(folder.resolve("f"), file).toString(), ORDERS, settings)
                .forEach(badRows, orders::add);
        return orders;
    }

    List<Order> read(byte[] file) throws IOException {
        return read(file, PLAIN, refusal -> {
            throw refusal;
        });
    }

    List<Order> read(String file) throws IOException {
        return read(file.getBytes(UTF_8));
    }

    static String json(String total) {
        return "{\"orderNo\":\"A\",\"currency\":\"CNY\",\"total\":" + total + ",\"time\":0}";
    }
}
