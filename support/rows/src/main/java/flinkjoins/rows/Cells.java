package flinkjoins.rows;

import flinkjoins.rows.ReadSettings.Decimal;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One row's values by column, from CSV or JSON. A value that does not fit is refused with its column's name. */
public final class Cells {
    private final Columns<?> columns;
    private final @Nullable Object[] values;
    private final ReadSettings settings;
    private final Decimal usualMark;
    private final @Nullable Instant arrival;

    /** A row with an {@code arrival} may leave its time out. */
    Cells(
            Columns<?> columns,
            @Nullable Object[] values,
            ReadSettings settings,
            Decimal usualMark,
            @Nullable Instant arrival) {
        this.columns = columns;
        this.values = values;
        this.settings = settings;
        this.usualMark = usualMark;
        this.arrival = arrival;
    }

    /** Whether the row has a value in an optional column. */
    public boolean has(String column) {
        return value(column) != null && !text(column).isEmpty();
    }

    /** Text, which may be empty. */
    public String text(String column) {
        Object value = value(column);
        try {
            if (value == null) {
                throw new BadInputException("it is missing; give it a value");
            } else if (!(value instanceof String || value instanceof Number || value instanceof Boolean)) {
                throw new BadInputException("it is a JSON object or array; give it a single value");
            }
            return strip(Text.intact(value.toString(), settings));
        } catch (BadInputException refusal) {
            throw refusal.at("column " + column);
        }
    }

    /** Text that is not blank. */
    public String key(String column) {
        return read(column, text -> text);
    }

    /** An id that may be any text. Programs that take 101 for a number often save it as 101.0. */
    public String code(String column) {
        String code = key(column);
        return code.endsWith(".0") && Numbers.isDigits(code.substring(0, code.length() - 2))
                ? code.substring(0, code.length() - 2)
                : code;
    }

    public String currency(String column) {
        return read(column, text -> {
            String code = text.toUpperCase(Locale.ROOT);
            if (code.length() != 3
                    || !isLetter(code.charAt(0))
                    || !isLetter(code.charAt(1))
                    || !isLetter(code.charAt(2))) {
                throw BadInputException.of(text, "is not a currency; write its three-letter ISO 4217 code, like CNY");
            }
            return code;
        });
    }

    public BigDecimal money(String column) {
        return read(column, text -> Numbers.asMoney(number(column, text)));
    }

    public BigDecimal rate(String column) {
        BigDecimal rate = money(column);
        if (rate.signum() <= 0) {
            throw BadInputException.of(text(column), "is not above zero; correct the rate or remove the row")
                    .at("column " + column);
        }
        return rate;
    }

    public long id(String column) {
        return whole(column, Long.MAX_VALUE);
    }

    public int count(String column) {
        return (int) whole(column, Integer.MAX_VALUE);
    }

    public Instant time(String column) {
        if (arrival != null && (settings.stampAll() || !has(column))) {
            return arrival;
        }
        return read(column, text -> Times.parse(text, settings));
    }

    /** When a typed row came in. A file's rows have no such time, and take the one given. */
    public Instant arrivalOr(Instant otherwise) {
        return arrival != null ? arrival : otherwise;
    }

    /** The rows in an optional JSON array. CSV has no such thing, so there the column is passed over. */
    public <T> List<T> list(String column, Columns<T> itemColumns) {
        Object value = value(column);
        List<T> rows = new ArrayList<>();
        if (value == null || value instanceof String) {
            return rows;
        }
        try {
            if (!(value instanceof List<?> items) || !items.stream().allMatch(Map.class::isInstance)) {
                throw new BadInputException("it is not an array of objects; give each item the fields " + itemColumns);
            }
            for (Object item : items) {
                Object[] fields = new Object[itemColumns.size()];
                ((Map<?, ?>) item)
                        .forEach((name, field) -> JsonRow.put(fields, itemColumns, String.valueOf(name), field));
                rows.add(itemColumns.parser().parse(new Cells(itemColumns, fields, settings, usualMark, null)));
            }
            return rows;
        } catch (BadInputException refusal) {
            throw refusal.at("column " + column);
        }
    }

    private @Nullable Object value(String column) {
        return values[columns.indexOf(column)];
    }

    private long whole(String column, long most) {
        return read(column, text -> {
            BigDecimal number = number(column, text);
            boolean fraction = number.scale() > 0 && number.stripTrailingZeros().scale() > 0;
            if (fraction || number.abs().compareTo(BigDecimal.valueOf(most)) > 0) {
                throw BadInputException.of(text, "is not a whole number up to " + most + "; write one, like 42");
            }
            return number.longValue();
        });
    }

    private BigDecimal number(String column, String text) {
        // A JSON number has a point, whatever --decimal says of text.
        boolean fromJson = settings.decimal() != null && value(column) instanceof Number;
        return Numbers.parse(text, usualMark, fromJson ? Decimal.POINT : settings.decimal());
    }

    private <V> V read(String column, Function<String, V> parser) {
        String text = text(column);
        try {
            if (text.isEmpty()) {
                throw new BadInputException("it is blank; give it a value or remove the row");
            }
            return parser.apply(text);
        } catch (BadInputException refusal) {
            throw refusal.at("column " + column);
        }
    }

    private static boolean isLetter(char c) {
        return c >= 'A' && c <= 'Z';
    }

    /** Unlike String.strip, this also takes off the no-break spaces that come with text pasted from a web page. */
    static String strip(String text) {
        return text.indexOf('\u00A0') < 0
                ? text.strip()
                : text.replace('\u00A0', ' ').strip();
    }
}
