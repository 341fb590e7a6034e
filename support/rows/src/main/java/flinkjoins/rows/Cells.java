package flinkjoins.rows;

import flinkjoins.rows.ReadSettings.Decimal;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One row's values by column, from CSV or JSON. A value that does not fit is refused with its column's name. */
public final class Cells {
    /** What databases, spreadsheets and pandas write for no value. NA is not among them: it is Namibia's code. */
    private static final Set<String> NULLS = Set.of("NULL", "null", "(null)", "\\N", "#N/A", "NaN", "<NA>");

    private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d{1,5})?E\\+\\d\\d");

    private final Source source;
    private final @Nullable Object[] values;
    private final List<String> names;
    private final List<?> all;
    private final @Nullable Instant arrival;
    private @Nullable Instant exactTime;
    long line;

    /**
     * What the rows of one input share.
     *
     * @param usualMark the decimal mark that this kind of file has, unless it shows another
     * @param clues what the cells of a column show
     */
    record Source(
            Columns<?> columns,
            ReadSettings settings,
            @Nullable Decimal usualMark,
            IntFunction<Set<Clue>> clues) {

        static Source ofOneRow(Columns<?> columns, ReadSettings settings) {
            return new Source(columns, settings, Decimal.POINT, column -> Set.of());
        }
    }

    /** A row with an {@code arrival} may leave its time out. */
    Cells(Source source, @Nullable Object[] values, List<String> names, List<?> all, @Nullable Instant arrival) {
        this.source = source;
        this.values = values;
        this.names = names;
        this.all = all;
        this.arrival = arrival;
    }

    /**
     * Gives every cell as it was typed, under its heading: a String, null for JSON's null, or another JSON value, whose
     * {@code toString} is its text. A short CSV row is filled up with empty strings. A cell without
     * a heading is named by its position, or left out if it is blank.
     */
    public void forEach(BiConsumer<String, @Nullable Object> cells) {
        for (int i = 0; i < names.size(); i++) {
            Object value = i < all.size() ? all.get(i) : "";
            try {
                Text.intact(names.get(i), source.settings());
                Text.intact(String.valueOf(value), source.settings());
            } catch (BadInputException refusal) {
                throw refusal.at("column " + BadInputException.shortened(names.get(i)));
            }
            if (!names.get(i).isEmpty()) {
                cells.accept(names.get(i), value);
            } else if (!String.valueOf(value).isBlank()) {
                cells.accept("column" + (i + 1), value);
            }
        }
    }

    /** The line of its file on which the row starts; 0 for a row that has no file. */
    public long line() {
        return line;
    }

    /** Whether the row has a value in a column: neither a blank nor a word such as NULL. */
    public boolean has(String column) {
        Object value = value(column);
        return value instanceof String text ? !isNull(strip(text)) : value != null;
    }

    /** Text, which may be empty. */
    public String text(String column) {
        Object value = value(column);
        try {
            if (value == null && !isNamed(column)) {
                throw new BadInputException("it is missing from a row that has " + Columns.alternatives(column, names));
            } else if (value == null) {
                throw new BadInputException("it is missing; give it a value");
            } else if (value instanceof JsonText json && (json.isObject() || json.isArray())) {
                throw new BadInputException("it is a JSON object or array; give it a single value");
            }
            return strip(Text.intact(value.toString(), source.settings()));
        } catch (BadInputException refusal) {
            throw refusal.at("column " + column);
        }
    }

    /** Text that is used as a key, and so must not be blank. */
    public String key(String column) {
        return parse(column, Cells::unrounded);
    }

    /** An id that may be any text. Programs that take 101 for a number often save it as 101.0. */
    public String code(String column) {
        String code = key(column);
        return code.endsWith(".0") && Numbers.isDigits(code.substring(0, code.length() - 2))
                ? code.substring(0, code.length() - 2)
                : code;
    }

    public BigDecimal money(String column) {
        return parse(column, text -> Numbers.asMoney(number(column, text)));
    }

    public long id(String column) {
        return whole(column, Long.MAX_VALUE);
    }

    public int count(String column) {
        return (int) whole(column, Integer.MAX_VALUE);
    }

    /** A time, cut to the millisecond. */
    public Instant time(String column) {
        if (arrival != null && (source.settings().stampAll() || !has(column))) {
            return arrival;
        }
        Instant time = parse(column, text -> Times.exact(text, source.settings(), () -> clues(column)));
        exactTime = exactTime == null ? time : exactTime;
        return time.truncatedTo(ChronoUnit.MILLIS);
    }

    /** When a typed row came in. A file's rows have no arrival time, and take the time given. */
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
            if (!(value instanceof JsonText array) || !array.isArray()) {
                throw notAList(itemColumns);
            }
            array.forEach((unnamed, item) -> {
                if (!(item instanceof JsonText json) || !json.isObject()) {
                    throw notAList(itemColumns);
                }
                rows.add(JsonRow.parse(json.text(), itemColumns, source.settings()));
            });
            return rows;
        } catch (BadInputException refusal) {
            throw refusal.at("column " + column);
        }
    }

    /** Any other kind of value. The parser gets text that is not blank, and may throw a {@link BadInputException}. */
    public <V> V parse(String column, Function<String, V> parser) {
        String text = text(column);
        try {
            if (isNull(text)) {
                throw new BadInputException((text.isEmpty() ? "it is blank" : text + " stands for a blank")
                        + "; give it a value or remove the row");
            }
            return parser.apply(text);
        } catch (BadInputException refusal) {
            throw refusal.at("column " + column);
        }
    }

    /** Whether the row or its header has the column at all. */
    boolean isNamed(String column) {
        return source.columns().indexesOf(names).contains(source.columns().indexOf(column));
    }

    List<String> names() {
        return names;
    }

    /** The first time that was read, uncut. */
    Instant exactTime() {
        return exactTime == null ? Instant.EPOCH : exactTime;
    }

    @Nullable
    Clue clue(int column) {
        return values[column] instanceof String text
                ? Clue.in(strip(text))
                : values[column] instanceof JsonText json ? Times.clue(json.text()) : null;
    }

    private Set<Clue> clues(String column) {
        return source.clues().apply(source.columns().indexOf(column));
    }

    private @Nullable Object value(String column) {
        return values[source.columns().indexOf(column)];
    }

    private long whole(String column, long most) {
        return parse(column, text -> {
            BigDecimal number = number(column, unrounded(text));
            boolean fraction = number.scale() > 0 && number.stripTrailingZeros().scale() > 0;
            if (fraction || number.abs().compareTo(BigDecimal.valueOf(most)) > 0) {
                throw BadInputException.of(text, "is not a whole number up to " + most + "; write one, like 42");
            }
            return number.longValue();
        });
    }

    private BigDecimal number(String column, String text) {
        // A JSON number has a point, whatever --decimal says of text.
        Supplier<Set<Clue>> clues =
                () -> value(column) instanceof JsonText ? Set.of(Clue.DECIMAL_POINT) : clues(column);
        return Numbers.parse(text, source.usualMark(), source.settings().decimal(), clues);
    }

    private static BadInputException notAList(Columns<?> itemColumns) {
        return new BadInputException("it is not an array of objects; give each item the fields " + itemColumns);
    }

    private static boolean isNull(String text) {
        return text.isEmpty() || (text.length() <= 6 && NULLS.contains(text));
    }

    /** A spreadsheet saves 123456789012 as 1.23457E+11, and its neighbours too. */
    private static String unrounded(String id) {
        if (id.indexOf('+') > 0 && ROUNDED.matcher(id).matches()) {
            throw BadInputException.of(id, "has lost its last digits, as in a spreadsheet; save the column as text");
        }
        return id;
    }

    /** Unlike String.strip, this also takes off the no-break spaces that come with text pasted from a web page. */
    static String strip(String text) {
        return text.indexOf('\u00A0') < 0
                ? text.strip()
                : text.replace('\u00A0', ' ').strip();
    }
}
