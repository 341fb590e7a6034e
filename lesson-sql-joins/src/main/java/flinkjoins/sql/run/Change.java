package flinkjoins.sql.run;

import flinkjoins.common.data.Dataset;
import flinkjoins.common.data.OrderData;
import flinkjoins.common.model.Event;
import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Joined;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.rows.Numbers;
import java.math.BigDecimal;
import java.util.List;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** A row that a query adds to its result, or takes back. */
public record Change(boolean insert, PricedOrder row) implements Joined {

    /** The recorded orders and rates. A line of a changelog starts with what is done to its row. */
    public static Dataset<Order, ExchangeRate, Change> data(SqlOptions options) {
        boolean changelog = options.isScripted();
        return new Dataset<>(OrderData.MORE_ORDERS_AND_RATES.left(), OrderData.RATES, (change, zone) -> {
            String line = OrderData.line(change.row);
            return changelog ? "{\"op\":\"" + (change.insert ? "insert" : "delete") + "\"," + line.substring(1) : line;
        });
    }

    /** Reads the eight columns that every query selects. */
    static Change of(Row row) {
        Order order = row.getField("orderNo") == null
                ? null
                : new Order(
                        row.getFieldAs("orderNo"),
                        row.getFieldAs("currency"),
                        money(row, "total"),
                        row.getFieldAs("orderTime"),
                        List.of());
        ExchangeRate rate = row.getField("rate") == null
                ? null
                : new ExchangeRate(
                        row.getFieldAs("from"), row.getFieldAs("to"), money(row, "rate"), row.getFieldAs("rateTime"));
        boolean insert = row.getKind() == RowKind.INSERT || row.getKind() == RowKind.UPDATE_AFTER;
        return new Change(insert, new PricedOrder(order, rate));
    }

    /** A BigDecimal becomes a DECIMAL(38, 18), and comes back with 18 places. */
    private static BigDecimal money(Row row, String column) {
        return Numbers.asMoney(row.getFieldAs(column));
    }

    boolean isPair() {
        return row.order() != null && row.rate() != null;
    }

    @Override
    public @Nullable Event left() {
        return row.left();
    }

    @Override
    public @Nullable Event right() {
        return row.right();
    }
}
