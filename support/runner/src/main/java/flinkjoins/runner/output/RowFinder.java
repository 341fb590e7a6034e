package flinkjoins.runner.output;

import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.rule.TracedRow;
import flinkjoins.runner.source.Focus;
import flinkjoins.runner.source.Report;
import flinkjoins.runner.source.RunSetup;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the input rows that a result holds: the result itself, or fields of it that have an input's type. */
final class RowFinder {
    private static final int DEEPEST = 3;

    /** Leads from a value to a part of it, which may be absent. */
    private interface Path {
        Path NOWHERE = value -> null;

        @Nullable
        Object follow(Object value) throws ReflectiveOperationException;

        default Path then(Path next) {
            return value -> {
                Object part = follow(value);
                return part == null ? null : next.follow(part);
            };
        }
    }

    private final RunSetup setup;
    private final Map<Integer, Path> paths = new TreeMap<>();

    RowFinder(Class<?> resultType, RunSetup setup) {
        this.setup = setup;
        search(resultType, result -> result, 0);
    }

    /** If two inputs have one type, the first field of that type is taken for the first input. */
    private void search(Type type, Path path, int depth) {
        for (int input = 0; input < setup.streams().size(); input++) {
            if (setup.input(input).type().getTypeClass().equals(type) && paths.putIfAbsent(input, path) == null) {
                return;
            }
        }
        if (type instanceof ParameterizedType generic && generic.getRawType() instanceof Class<?> raw) {
            if (raw.getName().equals("scala.Option")) {
                Path content = option -> (boolean) raw.getMethod("isEmpty").invoke(option)
                        ? null
                        : raw.getMethod("get").invoke(option);
                search(generic.getActualTypeArguments()[0], path.then(content), depth);
            } else {
                search(raw, path, depth);
            }
        } else if (type instanceof Class<?> owner
                && depth < DEEPEST
                && !owner.getModule().isNamed()) {
            for (Field field : owner.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                    search(field.getGenericType(), path.then(field::get), depth + 1);
                }
            }
        }
    }

    /** Whether results of this type show which rows were paired. */
    boolean findsPairs() {
        return paths.size() > 1;
    }

    /** The rows that a result holds; null unless it is being explained. */
    TracedRow @Nullable [] explainedRows(Object result, long time) throws ReflectiveOperationException {
        Focus focus = setup.focus();
        if (focus == null) {
            return null;
        }
        List<TracedRow> rows = new ArrayList<>();
        for (int input : paths.keySet()) {
            Object row = rowOf(input, result);
            if (row != null) {
                rows.add(setup.streams().get(input).tracer(input).apply(row));
            }
        }
        boolean inFocus = rows.isEmpty()
                ? focus.key() == null && focus.contains("", time)
                : rows.stream().anyMatch(focus::contains);
        return inFocus ? rows.toArray(TracedRow[]::new) : null;
    }

    /** A result's part of a {@link Report.Paired}; null if it says nothing of its rows' partners. */
    int @Nullable [] numbers(Object result) throws ReflectiveOperationException {
        Object left = setup.countsReasons() ? rowOf(0, result) : null;
        return left == null ? null : numbers(setup.input(0), left, setup.input(1), rowOf(1, result));
    }

    @SuppressWarnings("unchecked") // Each row was found by its input's type.
    private <L, R> int @Nullable [] numbers(
            LessonInput<L> lefts, Object left, LessonInput<R> rights, @Nullable Object right) {
        if (right == null) {
            return setup.showsLeftRowsOnly() ? new int[] {lefts.numberOf((L) left), -1} : null;
        }
        return lefts.keyOf((L) left).equals(rights.keyOf((R) right))
                ? new int[] {lefts.numberOf((L) left), rights.numberOf((R) right)}
                : new int[] {Report.Paired.STRANGE, Report.Paired.STRANGE};
    }

    private @Nullable Object rowOf(int input, Object result) throws ReflectiveOperationException {
        return paths.getOrDefault(input, Path.NOWHERE).follow(result);
    }
}
