package flinkjoins.sql.run;

import static java.util.Objects.requireNonNull;

import flinkjoins.common.data.OrderData;
import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.rows.JsonLine;
import flinkjoins.rows.Numbers;
import flinkjoins.rows.Records;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * A row that a query adds to its result, or retracts.
 *
 * @param row null unless the query selects the lesson's eight columns
 */
public record Change(boolean insert, @Nullable PricedOrder row, String json) {
    private static final String PRICED_ORDER =
            "orderNo VARCHAR, currency VARCHAR, total DECIMAL, orderTime TIMESTAMP_WITH_LOCAL_TIME_ZONE,"
                    + " from VARCHAR, to VARCHAR, rate DECIMAL, rateTime TIMESTAMP_WITH_LOCAL_TIME_ZONE";

    /** A query with the lesson's eight columns is printed and explained as the other lessons' joins are. */
    static boolean isPricedOrder(ResolvedSchema columns) {
        return columns.getColumns().stream()
                .map(column -> column.getName() + " "
                        + column.getDataType().getLogicalType().getTypeRoot())
                .collect(Collectors.joining(", "))
                .equals(PRICED_ORDER);
    }

    static Change ofPricedOrder(Row row) {
        Order order = row.getField("orderNo") == null
                ? null
                : Records.of(
                        Order.class,
                        Map.of(
                                "orderNo", row.getField("orderNo"),
                                "currency", row.getField("currency"),
                                "total", money(row, "total"),
                                "time", row.getField("orderTime"),
                                "goods", List.of()));
        ExchangeRate rate = row.getField("rate") == null
                ? null
                : Records.of(
                        ExchangeRate.class,
                        Map.of(
                                "from", row.getField("from"),
                                "to", row.getField("to"),
                                "rate", money(row, "rate"),
                                "time", row.getField("rateTime")));
        PricedOrder priced = PricedOrder.of(order, rate);
        return new Change(adds(row), priced, OrderData.line(priced));
    }

    static Change ofAnyColumns(Row row) {
        JsonLine line = new JsonLine();
        columnsOf(row).forEach(line::with);
        return new Change(adds(row), null, line.end());
    }

    private static Map<String, @Nullable Object> columnsOf(Row row) {
        Map<String, @Nullable Object> columns = new LinkedHashMap<>();
        for (String name : requireNonNull(row.getFieldNames(true))) {
            Object value = row.getField(name) instanceof BigDecimal ? money(row, name) : row.getField(name);
            columns.put(name, value instanceof Row nested ? columnsOf(nested) : value);
        }
        return columns;
    }

    private static boolean adds(Row row) {
        return row.getKind() == RowKind.INSERT || row.getKind() == RowKind.UPDATE_AFTER;
    }

    /** A DECIMAL(38, 18) comes with 18 places, of which this keeps two and any others that are not zero. */
    private static BigDecimal money(Row row, String column) {
        return Numbers.asMoney(row.getFieldAs(column));
    }

    boolean isPair() {
        return row != null && row.order() != null && row.rate() != null;
    }

    /** A line of a changelog starts with what is done to its row. */
    String print(boolean changelog) {
        return changelog ? "{\"op\":\"" + (insert ? "insert" : "delete") + "\"," + json.substring(1) : json;
    }
}
