package flinkjoins.rows;

import flinkjoins.rows.Columns.CellParser;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes a record from a row.
 *
 * @param cells each component's column and parser, in the record's order
 */
record RecordParser<T>(Class<T> type, Map<String, CellParser> cells) implements Columns.Parser<T> {
    /** Takes the columns of the required components. Any other component has an optional column of its own name. */
    static <T> RecordParser<T> of(Class<T> type, Map<String, String> required) {
        Map<String, CellParser> cells = new LinkedHashMap<>();
        for (RecordComponent component : type.getRecordComponents()) {
            CellParser cell = parserOf(component);
            Object absent = Records.ABSENT.get(component.getType());
            CellParser optional = (row, column) -> row.has(column) ? cell.parse(row, column) : absent;
            String name = component.getName();
            cells.put(required.getOrDefault(name, name), required.containsKey(name) ? cell : optional);
        }
        return new RecordParser<>(type, cells);
    }

    @Override
    public T parse(Cells row) {
        Object[] values = new Object[cells.size()];
        int next = 0;
        for (Map.Entry<String, CellParser> cell : cells.entrySet()) {
            values[next++] = cell.getValue().parse(row, cell.getKey());
        }
        return Records.of(type, values);
    }

    private static CellParser parserOf(RecordComponent component) {
        Class<?> type = component.getType();
        if (type == List.class
                && component.getGenericType() instanceof ParameterizedType list
                && list.getActualTypeArguments()[0] instanceof Class<?> item
                && item.isRecord()) {
            Stream<String> names = Stream.of(item.getRecordComponents()).map(RecordComponent::getName);
            Columns<?> items = Columns.of(item, names.collect(Collectors.joining(",")));
            return (row, column) -> row.list(column, items);
        }
        return switch (type.getName()) {
            case "java.lang.String" -> Cells::text;
            case "java.math.BigDecimal" -> Cells::money;
            case "java.time.Instant" -> Cells::time;
            case "long", "java.lang.Long" -> (row, column) -> row.whole(column, Long.MAX_VALUE);
            case "int", "java.lang.Integer" -> (row, column) -> (int) row.whole(column, Integer.MAX_VALUE);
            case "double", "java.lang.Double" ->
                (row, column) -> row.money(column).doubleValue();
            case "boolean", "java.lang.Boolean" -> oneOf(List.of(true, false));
            default -> type.isEnum() ? oneOf(List.of(type.getEnumConstants())) : unreadable(type);
        };
    }

    private static CellParser oneOf(List<?> choices) {
        return (row, column) -> row.parse(
                column,
                text -> choices.stream()
                        .filter(choice -> choice.toString().equalsIgnoreCase(text))
                        .findFirst()
                        .orElseThrow(() -> BadInputException.of(text, "is not one of " + choices)));
    }

    private static CellParser unreadable(Class<?> type) {
        String cure = "; make the field a String, BigDecimal, Instant, int, long, double, boolean or enum";
        return (row, column) -> {
            throw new BadInputException("a " + type.getSimpleName() + " cannot be read" + cure).inColumn(column);
        };
    }
}
