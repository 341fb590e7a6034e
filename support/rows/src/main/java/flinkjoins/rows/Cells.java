package flinkjoins.rows;

import flinkjoins.rows.JsonScanner.Raw;
import flinkjoins.rows.ReadSettings.Decimal;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One row's values by column, from CSV or JSON. A value that does not fit is refused with its column's name. */
public final class Cells {
    /** Where a row comes from. A typed line has no file, and a row with an {@code arrival} may leave its time out. */
    record Origin(
            ReadSettings settings,
            @Nullable RowFile<?> file,
            long line,
            @Nullable Instant arrival) {}

    /** What databases, spreadsheets and pandas write for no value. NA is not among them: it is Namibia's code. */
    private static final Set<String> NULLS = Set.of("", "NULL", "null", "(null)", "\\N", "#N/A", "NaN", "<NA>");

    private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d{1,5})?E\\+\\d\\d");

    final Header header;
    /** The first time that was read, with all its digits. */
    @Nullable
    Instant exactTime;

    private final List<?> values;
    private final Origin origin;

    private Cells(Header header, List<?> values, Origin origin) {
        this.header = header;
        this.values = values;
        this.origin = origin;
    }

    static Cells ofCsv(List<String> cells, Header header, Origin origin) {
        Text.uncut(cells.getLast());
        int width = header.names().size();
        // An unquoted 6,42 shifts every later cell, and might still parse. Even a blank cell beyond the header may have
        // been pushed out so, unless the last column must have a value.
        if (cells.size() > width
                && !(header.columns().required().contains(header.meanings().get(width - 1))
                        && Csv.isBlank(cells.subList(width, cells.size())))) {
            throw new BadInputException("it has " + cells.size() + " cells for " + width
                    + " columns; put quotes around a value that holds the separator");
        }
        return new Cells(header, cells, origin);
    }

    /** Takes the header of the row before, which most rows share. */
    static Cells ofJson(String line, Header before, Origin origin) {
        JsonScanner json = new JsonScanner(Text.uncut(line), '{');
        if (json.names.equals(before.names())) {
            return new Cells(before, json.values, origin);
        }
        json.names.forEach(name -> Text.decoded(name, origin.settings()));
        return new Cells(Header.of(before.columns(), ',', json.names).unambiguous("row"), json.values, origin);
    }

    /**
     * Gives every cell as it was typed, under its heading: a String, null for JSON's null, or another JSON value, whose
     * {@code toString} is its text. A short CSV row is filled up with empty strings. A cell without a heading is named
     * by its position, or left out if it is blank.
     */
    public void forEach(BiConsumer<String, @Nullable Object> cells) {
        for (int i = 0; i < header.names().size(); i++) {
            String name = header.names().get(i);
            Object value = i < values.size() ? values.get(i) : "";
            String text = in(name, () -> Text.decoded(String.valueOf(value), origin.settings()));
            if (!name.isEmpty() || !text.isBlank()) {
                cells.accept(name.isEmpty() ? "column" + (i + 1) : name, value);
            }
        }
    }

    /** The line of its file on which the row starts; 0 for a row that has no file. */
    public long line() {
        return origin.line();
    }

    /** Whether the row has a value in a column: neither a blank nor a word such as NULL. */
    public boolean has(String column) {
        Object value = value(column);
        return value instanceof String text ? !isNull(Text.strip(text)) : value != null;
    }

    /** Text, which may be empty. */
    public String text(String column) {
        Object value = value(column);
        return in(column, () -> {
            if (value == null && !header.meanings().contains(column)) {
                throw new BadInputException("it is missing from a row that has " + header.alternativesTo(column));
            } else if (value == null) {
                throw new BadInputException("it is missing; give it a value");
            } else if (value instanceof Raw json && "{[".indexOf(json.text().charAt(0)) >= 0) {
                throw new BadInputException("it is a JSON object or array; give it a single value");
            }
            return Text.strip(Text.decoded(value.toString(), origin.settings()));
        });
    }

    /** Any other kind of value. The parser gets text that is not blank, and may throw a {@link BadInputException}. */
    public <V> V parse(String column, Function<String, V> parser) {
        String text = text(column);
        if (isNull(text)) {
            String blank = text.isEmpty() ? "it is blank" : text + " stands for a blank";
            throw new BadInputException(blank + "; give it a value or remove the row").inColumn(column);
        }
        return in(column, () -> parser.apply(text));
    }

    /** Text that is used as a key, and so must not be blank. */
    public String key(String column) {
        return parse(column, Cells::unrounded);
    }

    /** An id that may be any text. Programs that take 101 for a number often save it as 101.0. */
    public String code(String column) {
        String code = key(column);
        return code.endsWith(".0") ? code.replaceFirst("^(\\d+)\\.0$", "$1") : code;
    }

    public BigDecimal money(String column) {
        return parse(column, text -> Numbers.asMoney(number(column, text)));
    }

    long whole(String column, long most) {
        return parse(column, text -> {
            BigDecimal number = number(column, unrounded(text));
            boolean fraction = number.scale() > 0 && number.stripTrailingZeros().scale() > 0;
            if (fraction || number.abs().compareTo(BigDecimal.valueOf(most)) > 0) {
                throw BadInputException.of(text, "is not a whole number up to " + most + "; write one, like 42");
            }
            return number.longValue();
        });
    }

    /** A time, cut to the millisecond. {@link CutTimes} checks that cut for a file, and nothing can for other rows. */
    public Instant time(String column) {
        ReadSettings settings = origin.settings();
        if (origin.arrival() != null && (settings.stampAll() || !has(column))) {
            return origin.arrival();
        }
        Instant time = parse(column, text -> new Times(text, settings, clues(column)).read());
        if (origin.file() == null && !settings.cutToMillis() && CutTimes.cutNanos(time) != 0) {
            throw CutTimes.refusal("could change which rows are joined").inColumn(column);
        }
        exactTime = exactTime == null ? time : exactTime;
        return time.minusNanos(CutTimes.cutNanos(time));
    }

    /** When a typed row came in. A file's rows have no arrival time, and take the time given. */
    public Instant arrivalOr(Instant otherwise) {
        return origin.arrival() != null ? origin.arrival() : otherwise;
    }

    /** The rows in an optional JSON array. CSV has no such thing, so there the column is passed over. */
    List<?> list(String column, Columns<?> items) {
        List<Object> rows = new ArrayList<>();
        if (value(column) instanceof Raw array) {
            if (!JsonScanner.OBJECTS.matcher(array.text()).lookingAt()) {
                throw new BadInputException("it is not an array of objects; give each item the fields " + items)
                        .inColumn(column);
            }
            for (Object item : new JsonScanner(array.text(), '[').values) {
                rows.add(in(column, () -> items.fromJson(String.valueOf(item), origin)));
            }
        }
        return rows;
    }

    @Nullable
    Object value(String column) {
        int position = header.meanings().indexOf(column);
        return position >= 0 && position < values.size() ? values.get(position) : null;
    }

    private Predicate<Clue> clues(String column) {
        return clue -> origin.file() != null && origin.file().clues(column).contains(clue);
    }

    /** A JSON number has a point, whatever --decimal says. A file with tabs or bars has no usual mark. */
    private BigDecimal number(String column, String text) {
        boolean hasPoints = header.separator() == ',' || origin.file() == null;
        Decimal usual = header.separator() == ';' ? Decimal.COMMA : hasPoints ? Decimal.POINT : null;
        Predicate<Clue> clues = value(column) instanceof Raw ? Clue.DECIMAL_POINT::equals : clues(column);
        return Numbers.parse(text, usual, origin.settings().decimal(), clues);
    }

    private static <V> V in(String column, Supplier<V> reading) {
        try {
            return reading.get();
        } catch (BadInputException refusal) {
            throw refusal.inColumn(column);
        }
    }

    private static boolean isNull(String text) {
        return text.length() <= 6 && NULLS.contains(text);
    }

    /** A spreadsheet saves 123456789012 as 1.23457E+11, and its neighbours too. */
    private static String unrounded(String id) {
        if (id.indexOf('+') > 0 && ROUNDED.matcher(id).matches()) {
            throw BadInputException.of(id, "has lost its last digits, as in a spreadsheet; save the column as text");
        }
        return id;
    }
}
