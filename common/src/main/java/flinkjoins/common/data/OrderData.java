package flinkjoins.common.data;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Goods;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.rows.BadInputException;
import flinkjoins.rows.Cells;
import flinkjoins.rows.Columns;
import flinkjoins.rows.JsonLine;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Orders and exchange rates. */
public final class OrderData {
    private static final List<String> FRUIT = List.of("apple", "pear", "grape", "watermelon", "pitaya");
    private static final DateTimeFormatter ORDER_NO =
            DateTimeFormatter.ofPattern("uuuuMMddHHmmssSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    private static final Columns<Goods> GOODS = Columns.of(
            "type,unitPrice,quantity",
            row -> new Goods(row.text("type"), row.money("unitPrice"), row.count("quantity")));

    public static final RowKind<Order> ORDERS = new RowKind<>(
            "order",
            "orders",
            Order.class,
            Columns.of("orderNo,currency,total,time", OrderData::readOrder).withOptional("goods"),
            Generator.every(10_000, 200, OrderData::makeOrder),
            "data/orders/orders.jsonl",
            "generate",
            Duration.ofMillis(100));

    public static final RowKind<ExchangeRate> RATES = new RowKind<>(
            "rate",
            "rates",
            ExchangeRate.class,
            Columns.of("from,to,rate,time", OrderData::readRate),
            Generator.every(1_000, 0, OrderData::makeRate),
            "data/orders/rates.csv",
            "generate",
            Duration.ofMillis(100));

    /** Four orders, each of which has a rate nearby. */
    public static final Dataset<Order, ExchangeRate, PricedOrder> ORDERS_AND_RATES =
            new Dataset<>(ORDERS, RATES, (result, zone) -> line(result));

    /** The same, and orders that have none. */
    public static final Dataset<Order, ExchangeRate, PricedOrder> MORE_ORDERS_AND_RATES =
            new Dataset<>(ORDERS.recordedIn("data/orders/more-orders.jsonl"), RATES, ORDERS_AND_RATES.format());

    private OrderData() {}

    private static Order readOrder(Cells row) {
        return new Order(
                row.key("orderNo"),
                currency(row, "currency"),
                row.money("total"),
                row.time("time"),
                row.list("goods", GOODS));
    }

    private static ExchangeRate readRate(Cells row) {
        return new ExchangeRate(currency(row, "from"), currency(row, "to"), rate(row, "rate"), row.time("time"));
    }

    private static String currency(Cells row, String column) {
        return row.parse(column, text -> {
            String code = text.toUpperCase(Locale.ROOT);
            if (code.length() != 3 || !code.chars().allMatch(c -> c >= 'A' && c <= 'Z')) {
                throw BadInputException.of(text, "is not a currency; write its three-letter ISO 4217 code, like CNY");
            }
            return code;
        });
    }

    private static BigDecimal rate(Cells row, String column) {
        BigDecimal rate = row.money(column);
        if (rate.signum() <= 0) {
            throw BadInputException.of(row.text(column), "is not above zero; correct the rate or remove the row")
                    .at("column " + column);
        }
        return rate;
    }

    private static Order makeOrder(Random random, Instant time) {
        List<Goods> goods = new ArrayList<>();
        for (int lines = random.nextInt(10); lines > 0; lines--) {
            goods.add(new Goods(Generator.pick(random, FRUIT), cents(random.nextInt(10_000)), random.nextInt(20)));
        }
        BigDecimal total = goods.stream().map(Goods::price).reduce(cents(0), BigDecimal::add);
        return new Order(ORDER_NO.format(time), "CNY", total, time, goods);
    }

    private static ExchangeRate makeRate(Random random, Instant time) {
        return new ExchangeRate("CNY", "USD", cents(600 + random.nextInt(101)), time);
    }

    private static BigDecimal cents(int cents) {
        return BigDecimal.valueOf(cents, 2);
    }

    public static String line(PricedOrder result) {
        Order order = result.order();
        ExchangeRate rate = result.rate();
        return new JsonLine()
                .with("orderNo", order == null ? null : order.orderNo())
                .with("total", order == null ? null : order.total())
                .with("from", result.either().key())
                .with("to", rate == null ? null : rate.to())
                .with("rate", rate == null ? null : rate.rate())
                .with("converted", result.converted())
                .end();
    }
}
