package flinkjoins.common.data;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Goods;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.rows.BadInputException;
import flinkjoins.rows.Cells;
import flinkjoins.rows.Columns;
import flinkjoins.rows.JsonLine;
import flinkjoins.rows.Records;
import flinkjoins.runner.input.Generator;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.output.ResultFormat;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** Orders and exchange rates. */
public final class OrderData {
    private static final List<String> FRUIT = List.of("apple", "pear", "grape", "watermelon", "pitaya");
    private static final DateTimeFormatter ORDER_NO =
            DateTimeFormatter.ofPattern("uuuuMMddHHmmssSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** Four orders, each of which has a rate nearby. */
    public static final LessonInput<Order> ORDERS = LessonInput.of(
                    "order",
                    "orders",
                    TypeInformation.of(Order.class),
                    Columns.of(Order.class, "orderNo,currency,total,time")
                            .reading("orderNo", Cells::key)
                            .reading("currency", OrderData::currency))
            .key(Order::currency)
            .time(Order::time)
            .label(order -> "order " + order.orderNo() + " (" + order.currency() + ")")
            .recorded("data/orders/orders.jsonl")
            .generated(Generator.every(10_000, 200, OrderData::makeOrder))
            .live("generate", Duration.ofMillis(100));

    /** The same four orders, and four more that have no rate nearby. */
    public static final LessonInput<Order> MORE_ORDERS = ORDERS.recorded("data/orders/more-orders.jsonl");

    /** The column {@code rate} is the price of one {@code to} in {@code from}. */
    public static final LessonInput<ExchangeRate> RATES = rates(OrderData::currency);

    /** Prints a {@link PricedOrder} as one flat object, and a result of any other type with all its fields. */
    public static final ResultFormat<Object> AS_JSON =
            ResultFormat.of(PricedOrder.class, (result, zone) -> line(result));

    private OrderData() {}

    /**
     * The same rates for a temporal join, where a rate replaces the last one with its {@code from}. A rate into a second
     * currency is therefore a bad row. The input remembers the currencies that it has read, so it serves one run.
     */
    public static LessonInput<ExchangeRate> ratesAsVersions() {
        Map<String, String> targets = new ConcurrentHashMap<>();
        return rates((row, column) -> {
            String from = currency(row, "from");
            String to = currency(row, column);
            String first = targets.computeIfAbsent(from, absent -> to);
            if (!to.equals(first)) {
                throw new BadInputException(from + " has rates into both " + first + " and " + to
                                + ", which would replace each other; keep the rates into one currency")
                        .at("column " + column);
            }
            return to;
        });
    }

    private static LessonInput<ExchangeRate> rates(Columns.CellParser to) {
        return LessonInput.of(
                        "rate",
                        "rates",
                        TypeInformation.of(ExchangeRate.class),
                        Columns.of(ExchangeRate.class, "from,to,rate,time")
                                .reading("from", OrderData::currency)
                                .reading("to", to)
                                .reading("rate", OrderData::rate))
                .key(ExchangeRate::from)
                .time(ExchangeRate::time)
                .label(rate -> "rate " + rate.rate().toPlainString() + " (" + rate.from() + " to " + rate.to() + ")")
                .recorded("data/orders/rates.csv")
                .generated(Generator.every(1_000, 0, OrderData::makeRate))
                .live("generate", Duration.ofMillis(100));
    }

    public static String line(PricedOrder result) {
        Order order = result.order();
        ExchangeRate rate = result.rate();
        return new JsonLine()
                .with("orderNo", order == null ? null : order.orderNo())
                .with("total", order == null ? null : order.total())
                .with("from", result.currency())
                .with("to", rate == null ? null : rate.to())
                .with("rate", rate == null ? null : rate.rate())
                .with("converted", result.converted())
                // Any field that you add to one of the three records.
                .withFieldsOf(order, "orderNo", "currency", "total", "time", "goods")
                .withFieldsOf(rate, "from", "to", "rate", "time")
                .withFieldsOf(result, "order", "rate")
                .end();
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
            goods.add(makeGoods(random));
        }
        BigDecimal total = goods.stream().map(Goods::price).reduce(cents(0), BigDecimal::add);
        return Records.of(
                Order.class,
                Map.of(
                        "orderNo",
                        ORDER_NO.format(time),
                        "currency",
                        "CNY",
                        "total",
                        total,
                        "time",
                        time,
                        "goods",
                        goods));
    }

    private static Goods makeGoods(Random random) {
        String type = Generator.pick(random, FRUIT);
        BigDecimal price = cents(random.nextInt(10_000));
        return Records.of(Goods.class, Map.of("type", type, "unitPrice", price, "quantity", random.nextInt(20)));
    }

    private static ExchangeRate makeRate(Random random, Instant time) {
        BigDecimal rate = cents(600 + random.nextInt(101));
        return Records.of(ExchangeRate.class, Map.of("from", "CNY", "to", "USD", "rate", rate, "time", time));
    }

    private static BigDecimal cents(int cents) {
        return BigDecimal.valueOf(cents, 2);
    }
}
