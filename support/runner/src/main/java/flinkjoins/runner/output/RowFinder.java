package flinkjoins.runner.output;

import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.rule.TracedRow;
import flinkjoins.runner.source.Focus;
import flinkjoins.runner.source.Report;
import flinkjoins.runner.source.RunSetup;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

    /** The rows that a result holds; null unless it is being explained. */
    TracedRow @Nullable [] explainedRows(Object result, long time) throws IllegalAccessException {
        Focus focus = setup.focus();
        if (focus == null) {
            return null;
        }
        List<TracedRow> rows = new ArrayList<>();
        for (Place place : places.values()) {
            Object value = rowAt(place, result);
            if (value != null) {
                rows.add(place.tracer().apply(value));
            }
        }
        boolean inFocus = rows.isEmpty()
                ? focus.key() == null && focus.contains("", time)
                : rows.stream().anyMatch(focus::contains);
        return inFocus ? rows.toArray(TracedRow[]::new) : null;
    }

    /** A result's part of a {@link Report.Paired}; null if it says nothing of its rows' partners. */
    int @Nullable [] numbers(Object result) throws IllegalAccessException {
        Object left = setup.countsReasons() ? rowAt(places.get(0), result) : null;
        if (left == null) {
            return null;
        }
        Object right = rowAt(places.get(1), result);
        if (right == null) {
            return setup.showsLeftRowsOnly() ? new int[] {number(setup.input(0), left), -1} : null;
        }
        return key(setup.input(0), left).equals(key(setup.input(1), right))
                ? new int[] {number(setup.input(0), left), number(setup.input(1), right)}
                : new int[] {Report.Paired.STRANGE, Report.Paired.STRANGE};
    }

    private static <T> int number(LessonInput<T> input, Object row) {
        return input.numberOf(input.type().getTypeClass().cast(row));
    }

    private static <T> String key(LessonInput<T> input, Object row) {
        return input.keyOf(input.type().getTypeClass().cast(row));
    }

    private static @Nullable Object rowAt(@Nullable Place place, Object result) throws IllegalAccessException {
        Object value = place == null ? null : result;
        for (int i = 0; place != null && value != null && i < place.path().size(); i++) {
            value = place.path().get(i).get(value);
        }
        return value;
    }
}
