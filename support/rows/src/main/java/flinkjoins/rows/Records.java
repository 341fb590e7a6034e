package flinkjoins.rows;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes records from their fields by name, so that a learner can add a field without breaking the code that does. */
public final class Records {
    /** What a field holds if it is not given. For any other type, that is null. */
    static final Map<Class<?>, Object> ABSENT =
            Map.of(long.class, 0L, int.class, 0, double.class, 0.0, boolean.class, false, List.class, List.of());

    private static final ClassValue<Constructor<?>> CONSTRUCTORS = new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
            Object[] types = Stream.of(type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray();
            return Stream.of(type.getDeclaredConstructors())
                    .filter(one -> Arrays.equals(one.getParameterTypes(), types) && one.trySetAccessible())
                    .findFirst()
                    .orElseThrow();
        }
    };

    private Records() {}

    /** A field that is not given is null, zero or empty, as it is for a file that lacks its column. */
    public static <T> T of(Class<T> type, Map<String, ?> fields) {
        // A record's canonical constructor always keeps the names of its parameters.
        Object[] values = Stream.of(CONSTRUCTORS.get(type).getParameters())
                .map(field ->
                        fields.containsKey(field.getName()) ? fields.get(field.getName()) : ABSENT.get(field.getType()))
                .toArray();
        return of(type, values);
    }

    static <T> T of(Class<T> type, Object[] values) {
        try {
            return type.cast(CONSTRUCTORS.get(type).newInstance(values));
        } catch (InvocationTargetException e) {
            throw new BadInputException(type.getSimpleName() + " refuses this row: " + e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
