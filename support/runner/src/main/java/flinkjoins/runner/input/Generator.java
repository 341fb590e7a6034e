package flinkjoins.runner.input;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Makes up one row every {@code period}, the first one {@code offset} after the start. */
public record Generator<T>(Duration period, Duration offset, Maker<T> maker) implements Serializable {

    /** Draws one row. It takes all its chances from {@code random}, so that a seed repeats it. */
    public interface Maker<T> extends Serializable {
        T make(Random random, Instant time);
    }

    public static <T> Generator<T> every(long periodMillis, long offsetMillis, Maker<T> maker) {
        return new Generator<>(Duration.ofMillis(periodMillis), Duration.ofMillis(offsetMillis), maker);
    }

    /** Makes a record from its fields by name. A field that someone has added to the record is null or zero. */
    public static <T> T row(Class<T> record, Map<String, ?> fields) {
        RecordComponent[] components = record.getRecordComponents();
        Object[] values = Stream.of(components)
                .map(field -> fields.containsKey(field.getName())
                        ? fields.get(field.getName())
                        : Array.get(Array.newInstance(field.getType(), 1), 0))
                .toArray();
        try {
            return record.getConstructor(
                            Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new))
                    .newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(e);
        }
    }

    public static <V> V pick(Random random, List<V> values) {
        return values.get(random.nextInt(values.size()));
    }
}
