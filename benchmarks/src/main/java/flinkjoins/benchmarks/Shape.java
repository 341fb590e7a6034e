package flinkjoins.benchmarks;

import java.io.Serializable;
import java.util.List;
import org.apache.flink.util.MathUtils;

/**
 * An endless stream of rows, and the bounds to join them by. Rows are numbered: even ones are left rows, odd ones are
 * right rows, and row n happens at most 50 ms before millisecond n.
 *
 * @param lag how much further the watermark is behind than the disorder requires
 * @param burst how many rows in a row have the same time
 * @param fullAfter the number of rows after which a join's state stops growing
 */
record Shape(String name, ByRow key, Payload payload, long lower, long upper, long lag, int burst, long fullAfter)
        implements Serializable {
    static final int DISORDER = 50;

    /** A prime, so that multiplying by it shuffles the numbers below any smaller one. */
    private static final long SHUFFLE = 2_654_435_761L;

    /** A function of a row's number. */
    interface ByRow extends Serializable {
        long of(long row);
    }

    /** What a row carries beside its key, time and number, which take about 35 bytes. */
    enum Payload {
        SMALL,
        KILOBYTE,
        /** 20 to 200 bytes, but 10 KB in one row of 100, and 1 MB in one of 10,000. */
        MIXED,
        /** A map of 30 short strings. */
        TAGS;

        int textLength(long row) {
            return switch (this) {
                case SMALL -> 95;
                case KILOBYTE -> 1000;
                case MIXED -> {
                    long draw = random(~row, 10_000);
                    yield draw == 0 ? 1_000_000 : draw <= 100 ? 10_000 : 20 + (int) (draw % 181);
                }
                case TAGS -> 0;
            };
        }
    }

    /** The scale multiplies the rows that wait and the keys that come back. */
    static List<Shape> all(double scale) {
        long many = Math.max(100, Math.round(500_000 * scale));
        long fewer = many * 3 / 10;
        long versions = 2 * many;
        long backlog = many * 6 / 10;
        ByRow rates = row -> row % 2 == 0 ? random(~row, versions) : row / 2 * SHUFFLE % versions;
        return List.of(
                paidSoon("soon", many, Payload.SMALL),
                paidAnyTime("any-time", many),
                waiting("users", many, Payload.SMALL, row -> random(~row, many / 2)),
                paidSoon("1kb", fewer, Payload.KILOBYTE),
                paidSoon("soon-10x", 10 * many, Payload.SMALL),
                paidAnyTime("any-time-10x", 10 * many),
                waiting("busy-users", many / 10, Payload.SMALL, row -> random(~row, 1 + many / 1000)),
                new Shape("hot-keys", row -> row / 2 % 8, Payload.SMALL, -50, 50, 5000, 1, 5000),
                new Shape("backlog", row -> 0, Payload.SMALL, -5, 5, backlog, 1, backlog),
                new Shape("bursts", row -> row / 2 % 8, Payload.SMALL, -50, 50, 0, 1000, 2000),
                paidSoon("mixed-sizes", fewer, Payload.MIXED),
                paidSoon("maps", fewer, Payload.TAGS),
                new Shape("versions", rates, Payload.SMALL, 0, 0, 0, 1, 2 * versions));
    }

    static Shape named(String name, double scale) {
        return all(scale).stream()
                .filter(shape -> shape.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no shape named " + name));
    }

    /** Of ten orders, eight are paid within 2 s, one later in the interval, and one never. None is paid twice. */
    private static Shape paidSoon(String name, long held, Payload payload) {
        long batch = held / 20;
        return waiting(name, held, payload, row -> {
            long order = row / 2;
            if (row % 2 == 0) {
                return order;
            } else if (order % 10 == 0) {
                // Each batch of these orders is paid, shuffled, while the next batch is placed.
                return 10 * ((order / 10 / batch - 1) * batch + order / 10 * SHUFFLE % batch);
            }
            return order % 10 == 1 ? -order : order - 100 * (1 + random(order % 100, 10));
        });
    }

    /** Each payment is for any one of the orders that wait. */
    private static Shape paidAnyTime(String name, long held) {
        return waiting(name, held, Payload.SMALL, row -> row / 2 - (row % 2 == 0 ? 0 : random(~row, held)));
    }

    private static Shape waiting(String name, long held, Payload payload, ByRow key) {
        return new Shape(name, key, payload, 0, 2 * held, 0, 1, 2 * held);
    }

    long time(long row) {
        return burst > 1 ? row - row % burst : row - random(row, DISORDER + 1);
    }

    /** The highest watermark that leaves this row and all later ones on time, less the lag. */
    long watermarkBefore(long row) {
        return row - row % burst - DISORDER - 1 - lag;
    }

    /** The fewest rows of a whole run: the state fills in the first third. */
    long rows() {
        return Math.max(3 * fullAfter, 20_000);
    }

    static long random(long seed, long bound) {
        return Math.floorMod(MathUtils.longToIntWithBitMixing(seed), bound);
    }
}
