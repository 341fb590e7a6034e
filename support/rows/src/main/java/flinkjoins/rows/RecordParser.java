package flinkjoins.rows;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes a record from the columns that have its components' names. */
final class RecordParser<T> implements Columns.Parser<T> {
    private static final long serialVersionUID = 1L;
    private static final Map<Class<?>, Columns.CellParser> BY_TYPE = Map.of(
            String.class, Cells::text,
            BigDecimal.class, Cells::money,
            Instant.class, Cells::time,
            long.class, Cells::id,
            Long.class, Cells::id,
            int.class, Cells::count,
            Integer.class, Cells::count,
            double.class, (row, column) -> row.money(column).doubleValue(),
            Double.class, (row, column) -> row.money(column).doubleValue());
    private static final Map<Class<?>, Object> ABSENT =
            Map.of(long.class, 0L, int.class, 0, double.class, 0.0, boolean.class, false, List.class, List.of());

    private final Class<T> type;
    private final String[] columns;
    private final boolean[] required;
    private final Columns.CellParser[] parsers;
    private transient @Nullable Constructor<T> constructor;

    RecordParser(Class<T> type, List<String> requiredColumns) {
        RecordComponent[] components = type.getRecordComponents();
        this.type = type;
        this.columns = Arrays.stream(components).map(RecordComponent::getName).toArray(String[]::new);
        this.parsers = Arrays.stream(components).map(RecordParser::parserOf).toArray(Columns.CellParser[]::new);
        this.required = new boolean[columns.length];
        for (int i = 0; i < columns.length; i++) {
            for (String column : requiredColumns) {
                String[] names = column.split("=", -1);
                if (names[names.length - 1].equals(columns[i])) {
                    columns[i] = names[0];
                    required[i] = true;
                    break;
                }
            }
        }
    }

    private RecordParser(RecordParser<T> other) {
        this.type = other.type;
        this.columns = other.columns;
        this.required = other.required.clone();
        this.parsers = other.parsers.clone();
    }

    List<String> columns() {
        return List.of(columns);
    }

    RecordParser<T> reading(String column, Columns.CellParser parser) {
        int index = columns().indexOf(column);
        if (index < 0) {
            throw new IllegalArgumentException(type.getSimpleName() + " has no column " + column);
        }
        RecordParser<T> copy = new RecordParser<>(this);
        copy.parsers[index] = parser;
        copy.required[index] = true;
        return copy;
    }

    @Override
    public T parse(Cells row) {
        try {
            if (constructor == null) {
                Constructor<T> canonical = type.getDeclaredConstructor(Arrays.stream(type.getRecordComponents())
                        .map(RecordComponent::getType)
                        .toArray(Class<?>[]::new));
                canonical.setAccessible(true);
                constructor = canonical;
            }
            Object[] values = new Object[columns.length];
            for (int i = 0; i < columns.length; i++) {
                values[i] = required[i] || row.has(columns[i])
                        ? parsers[i].parse(row, columns[i])
                        : ABSENT.get(constructor.getParameterTypes()[i]);
            }
            return constructor.newInstance(values);
        } catch (InvocationTargetException e) {
            throw new BadInputException(type.getSimpleName() + " refuses this row: " + e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Columns.CellParser parserOf(RecordComponent component) {
        Class<?> type = component.getType();
        if (type.isEnum()) {
            return oneOf(type.getEnumConstants());
        } else if (type == boolean.class || type == Boolean.class) {
            return oneOf(new Object[] {true, false});
        } else if (type == List.class
                && component.getGenericType() instanceof ParameterizedType list
                && list.getActualTypeArguments()[0] instanceof Class<?> item
                && item.isRecord()) {
            Columns<?> items = Columns.of(
                    item,
                    Arrays.stream(item.getRecordComponents())
                            .map(RecordComponent::getName)
                            .collect(Collectors.joining(",")));
            return (row, column) -> row.list(column, items);
        }
        return BY_TYPE.getOrDefault(type, (row, column) -> {
            throw new BadInputException("a " + type.getSimpleName() + " cannot be read; make the field a String,"
                            + " BigDecimal, Instant, int, long, double, boolean or enum")
                    .at("column " + column);
        });
    }

    private static Columns.CellParser oneOf(Object[] choices) {
        return (row, column) -> row.parse(
                column,
                text -> Arrays.stream(choices)
                        .filter(choice -> choice.toString().equalsIgnoreCase(text))
                        .findFirst()
                        .orElseThrow(() -> BadInputException.of(text, "is not one of " + Arrays.toString(choices))));
    }
}
