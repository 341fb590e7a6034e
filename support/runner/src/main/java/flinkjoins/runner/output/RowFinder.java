package flinkjoins.runner.output;

import flinkjoins.runner.rule.TracedRow;
import flinkjoins.runner.source.RunSetup;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the input rows that a result holds: the result itself, or fields of it that have an input's type. */
final class RowFinder {
    private static final int DEEPEST = 3;

    private record Place(List<Field> path, Function<Object, TracedRow> tracer) {}

    private final RunSetup setup;
    private final Map<Integer, Place> places = new TreeMap<>();

    RowFinder(Class<?> resultType, RunSetup setup) {
        this.setup = setup;
        search(resultType, List.of());
    }

    /** If two inputs have one type, the first field of that type is taken for the first input. */
    private void search(Class<?> type, List<Field> path) {
        for (int input = 0; input < setup.streams().size(); input++) {
            if (!places.containsKey(input) && setup.input(input).type().getTypeClass() == type) {
                places.put(input, new Place(path, setup.streams().get(input).tracer(input)));
                return;
            }
        }
        if (path.size() < DEEPEST && !type.getModule().isNamed()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                    search(
                            field.getType(),
                            Stream.concat(path.stream(), Stream.of(field)).toList());
                }
            }
        }
    }

    /** Whether results of this type show which rows were paired. */
    boolean findsPairs() {
        return places.size() > 1;
    }

    List<TracedRow> rowsOf(Object result) throws IllegalAccessException {
        List<TracedRow> rows = new ArrayList<>();
        for (Place place : places.values()) {
            Object value = result;
            for (Field field : place.path()) {
                value = value == null ? null : field.get(value);
            }
            if (value != null) {
                rows.add(place.tracer().apply(value));
            }
        }
        return rows;
    }
}
