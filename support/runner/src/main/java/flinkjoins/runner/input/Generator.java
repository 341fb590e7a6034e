package flinkjoins.runner.input;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;

/** Makes up one row every {@code period}, the first one {@code offset} after the start. */
public record Generator<T>(Duration period, Duration offset, Maker<T> maker) implements Serializable {

    /** Makes one row. All its random choices come from {@code random}, so that a seed repeats the row. */
    public interface Maker<T> extends Serializable {
        T make(Random random, Instant time);
    }

    public static <T> Generator<T> every(long periodMillis, long offsetMillis, Maker<T> maker) {
        return new Generator<>(Duration.ofMillis(periodMillis), Duration.ofMillis(offsetMillis), maker);
    }

    public static <V> V pick(Random random, List<V> values) {
        return values.get(random.nextInt(values.size()));
    }
}
