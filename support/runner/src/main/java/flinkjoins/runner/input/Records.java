package flinkjoins.runner.input;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Map;
import java.util.stream.Stream;

/** Makes records from their fields by name, so that a learner can add a field without breaking the code that does. */
public final class Records {
    private static final ClassValue<Constructor<?>> CONSTRUCTORS = new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
            try {
                return type.getConstructor(Stream.of(type.getRecordComponents())
                        .map(RecordComponent::getType)
                        .toArray(Class<?>[]::new));
            } catch (NoSuchMethodException e) {
                throw new IllegalArgumentException(type + " must be a public record", e);
            }
        }
    };

    private Records() {}

    /** A field that is not given is null or zero. */
    public static <T> T of(Class<T> type, Map<String, ?> fields) {
        Constructor<?> constructor = CONSTRUCTORS.get(type);
        // A record's canonical constructor always keeps the names of its parameters.
        Object[] values = Stream.of(constructor.getParameters())
                .map(field -> fields.containsKey(field.getName())
                        ? fields.get(field.getName())
                        : Array.get(Array.newInstance(field.getType(), 1), 0))
                .toArray();
        try {
            return type.cast(constructor.newInstance(values));
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
