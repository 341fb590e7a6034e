package flinkjoins.testkit;

import static java.util.Objects.requireNonNull;

import flinkjoins.common.data.OrderData;
import flinkjoins.common.data.PeopleData;
import flinkjoins.common.data.StaffData;
import flinkjoins.common.model.Age;
import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Name;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.Profile;
import flinkjoins.runner.input.LessonInput;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Two inputs as the tests know them. It writes rows and results in its own way, so as to check the course's. A lesson
 * with other rows makes a fixture of its own.
 *
 * @param rightRowsAreVersions whether two right rows of one key and time would make their order matter
 */
public record Fixture(
        LessonInput<?> left, LessonInput<?> right, Lines lines, Results results, boolean rightRowsAreVersions) {
    private static final List<String> CURRENCIES = List.of("CNY", "EUR", "JPY", "GBP", "CHF", "CAD");
    private static final long START = 1_600_000_020_000L;

    public static final Fixture STAFF = new Fixture(
            StaffData.STAFF,
            StaffData.PROFILES,
            (isLeft, key, value) -> key + ",n" + value + (isLeft ? "" : ",女,job" + value),
            (staff, profile, zone) -> profile((Profile) requireNonNull(profile)),
            false);

    public static final Fixture PEOPLE = new Fixture(
            PeopleData.NAMES,
            PeopleData.AGES,
            (isLeft, key, value) -> key + (isLeft ? ",n" : ",") + value,
            (name, age, zone) -> person((Name) name, (Age) age, zone),
            false);

    public static final Fixture ORDERS = orders(OrderData.ORDERS);
    public static final Fixture MORE_ORDERS = orders(OrderData.MORE_ORDERS);

    /** Makes a line of CSV with all required columns but the last, which is the time. */
    public interface Lines {
        String of(boolean isLeft, int key, int value);
    }

    /** Makes the line that a lesson must print for two rows, of which one may be absent. */
    public interface Results {
        String of(@Nullable Object left, @Nullable Object right, ZoneId zone);
    }

    private static Fixture orders(LessonInput<Order> orders) {
        return new Fixture(
                orders,
                OrderData.RATES,
                (isLeft, key, value) -> {
                    String currency = CURRENCIES.get(key % CURRENCIES.size());
                    return isLeft
                            ? "o" + value + "," + currency + "," + value + ".05"
                            : currency + ",USD," + (1 + value) + ".25";
                },
                (order, rate, zone) -> priced((Order) order, (ExchangeRate) rate),
                true);
    }

    /**
     * A CSV file out of order, with repeated keys, identical rows, equal times, and times on and 1 ms off the multiples
     * of 500 ms. Each side has a key that the other lacks. The seed picks the rows, and {@code order} their order.
     */
    public String randomFile(boolean isLeft, long seed, long order) {
        int shift = isLeft ? 0 : 1;
        Random random = new Random(2 * seed + shift);
        List<String> lines = new ArrayList<>();
        Set<String> versions = new HashSet<>();
        for (int value = 0; value < 70; value++) {
            int key = random.nextInt(4) + shift;
            long time = START + 500L * random.nextInt(50) + (random.nextBoolean() ? 0 : random.nextInt(3) - 1);
            // Of two different rates at one time, an as-of join takes the last, so their order would matter.
            if (versions.add(key + " " + time) || isLeft || !rightRowsAreVersions) {
                lines.addAll(Collections.nCopies(
                        random.nextInt(8) == 0 ? 2 + random.nextInt(2) : 1,
                        this.lines.of(isLeft, key, value) + "," + time));
            }
        }
        Collections.shuffle(lines, new Random(order));
        return file(isLeft, lines);
    }

    String file(boolean isLeft, List<String> lines) {
        return (isLeft ? left : right).columns() + "\n" + String.join("\n", lines) + "\n";
    }

    /** The options that read a pair of {@link #randomFile}s. */
    public String randomInputs(long seed, long order) {
        return Inputs.of(randomFile(true, seed, order), randomFile(false, seed, order));
    }

    private static String profile(Profile profile) {
        return json(
                "{'id':'%s','name':'%s','gender':'%s','job':'%s'}",
                profile.id(), profile.name(), profile.gender(), profile.job());
    }

    private static String person(@Nullable Name name, @Nullable Age age, ZoneId zone) {
        Instant time = name != null ? name.time() : requireNonNull(age).time();
        return json(
                "{'age':%s,'eventTime':%d,'eventTimeStr':'%tF %<tT','id':%s,'name':%s}",
                age == null ? null : age.years(),
                time.toEpochMilli(),
                time.atZone(zone),
                name != null ? name.id() : requireNonNull(age).id(),
                name == null ? null : quoted(name.name()));
    }

    private static String priced(@Nullable Order order, @Nullable ExchangeRate rate) {
        return json(
                "{'orderNo':%s,'total':%s,'from':'%s','to':%s,'rate':%s,'converted':%s}",
                order == null ? null : quoted(order.orderNo()),
                order == null ? null : order.total(),
                order != null ? order.currency() : requireNonNull(rate).from(),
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
