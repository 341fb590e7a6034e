package flinkjoins.testkit;

import static java.util.Objects.requireNonNull;

import flinkjoins.common.data.Dataset;
import flinkjoins.common.data.OrderData;
import flinkjoins.common.data.PeopleData;
import flinkjoins.common.data.StaffData;
import flinkjoins.common.model.Age;
import flinkjoins.common.model.Event;
import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Name;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.Profile;
import flinkjoins.common.rule.Side;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A data set as the tests know it. It writes rows and results in its own way, so as to check the course's. */
public enum Fixture {
    STAFF(StaffData.STAFF_AND_PROFILES, "id,name,time", "id,name,gender,job,time"),
    PEOPLE(PeopleData.NAMES_AND_AGES, "id,name,time", "id,age,time"),
    ORDERS(OrderData.ORDERS_AND_RATES, "orderNo,currency,total,time", "from,to,rate,time"),
    MORE_ORDERS(OrderData.MORE_ORDERS_AND_RATES, "orderNo,currency,total,time", "from,to,rate,time");

    private static final List<String> CURRENCIES = List.of("CNY", "EUR", "JPY", "GBP", "CHF", "CAD");
    private static final long START = 1_600_000_020_000L;

    @SuppressWarnings("ImmutableEnumChecker")
    final Dataset<?, ?, ?> data;

    private final String leftHeader;
    private final String rightHeader;

    Fixture(Dataset<?, ?, ?> data, String leftHeader, String rightHeader) {
        this.data = data;
        this.leftHeader = leftHeader;
        this.rightHeader = rightHeader;
    }

    /** A line of CSV without its time. */
    public String line(Side side, int key, int value) {
        String currency = CURRENCIES.get(key % CURRENCIES.size());
        return switch (this) {
            case STAFF -> key + ",n" + value + (side == Side.LEFT ? "" : ",女,job" + value);
            case PEOPLE -> key + (side == Side.LEFT ? ",n" : ",") + value;
            case ORDERS, MORE_ORDERS ->
                side == Side.LEFT
                        ? "o" + value + "," + currency + "," + value + ".05"
                        : currency + ",USD," + (1 + value) + ".25";
        };
    }

    /**
     * A CSV file out of order, with repeated keys, identical rows, equal times, and times on and 1 ms off the multiples
     * of 500 ms. Each side has a key that the other lacks. The seed picks the rows, and {@code order} their order.
     */
    public String randomFile(Side side, long seed, long order) {
        int shift = side == Side.LEFT ? 0 : 1;
        Random random = new Random(2 * seed + shift);
        List<String> lines = new ArrayList<>();
        Set<String> versions = new HashSet<>();
        for (int value = 0; value < 70; value++) {
            int key = random.nextInt(4) + shift;
            long time = START + 500L * random.nextInt(50) + (random.nextBoolean() ? 0 : random.nextInt(3) - 1);
            // Of two different rates at one time, an as-of join takes the last, so their order would matter.
            if (versions.add(key + " " + time) || side == Side.LEFT || this == STAFF || this == PEOPLE) {
                lines.addAll(Collections.nCopies(
                        random.nextInt(8) == 0 ? 2 + random.nextInt(2) : 1, line(side, key, value) + "," + time));
            }
        }
        Collections.shuffle(lines, new Random(order));
        return file(side, lines);
    }

    String file(Side side, List<String> lines) {
        return (side == Side.LEFT ? leftHeader : rightHeader) + "\n" + String.join("\n", lines) + "\n";
    }

    /** The options that read a pair of {@link #randomFile}s. */
    public String randomInputs(long seed, long order) {
        return Inputs.of(randomFile(Side.LEFT, seed, order), randomFile(Side.RIGHT, seed, order));
    }

    static String result(@Nullable Event left, @Nullable Event right, ZoneId zone) {
        Event either = left != null ? left : requireNonNull(right);
        if (right instanceof Profile profile) {
            return json(
                    "{'id':'%s','name':'%s','gender':'%s','job':'%s'}",
                    profile.id(), profile.name(), profile.gender(), profile.job());
        } else if (either instanceof Name || either instanceof Age) {
            return json(
                    "{'age':%s,'eventTime':%d,'eventTimeStr':'%tF %<tT','id':%s,'name':%s}",
                    right instanceof Age age ? age.years() : null,
                    either.time().toEpochMilli(),
                    either.time().atZone(zone),
                    either.key(),
                    left instanceof Name name ? quoted(name.name()) : null);
        }
        Order order = (Order) left;
        ExchangeRate rate = (ExchangeRate) right;
        return json(
                "{'orderNo':%s,'total':%s,'from':'%s','to':%s,'rate':%s,'converted':%s}",
                order == null ? null : quoted(order.orderNo()),
                order == null ? null : order.total(),
                either.key(),
                rate == null ? null : quoted(rate.to()),
                rate == null ? null : rate.rate(),
                order == null || rate == null
                        ? null
                        : json("%.2f", order.total().divide(rate.rate(), 30, RoundingMode.DOWN)));
    }

    private static String quoted(String text) {
        return '"' + text + '"';
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String json(String form, @Nullable Object... values) {
        return String.format(Locale.ROOT, form.replace('\'', '"'), values);
    }
}
