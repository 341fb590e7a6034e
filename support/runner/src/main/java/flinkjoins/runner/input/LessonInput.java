package flinkjoins.runner.input;

import flinkjoins.rows.BadInputException;
import flinkjoins.rows.Columns;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.jspecify.annotations.Nullable;

/**
 * One input of a job: how its rows are read, and what an explanation calls them. Start with {@link #of}, and add at least
 * a {@link #time}. Each method that adds something returns a copy.
 */
@SuppressWarnings("serial") // The functions are all serializable.
public final class LessonInput<T> implements Serializable, Cloneable {
    private static final long serialVersionUID = 1L;

    /** Takes a value from a row. */
    public interface Getter<T, V> extends Function<T, V>, Serializable {}

    private final String noun;
    private final String plural;
    private final TypeInformation<T> type;
    private final Columns<T> columns;
    private Getter<T, ?> key = row -> "";
    private Getter<T, Instant> time = row -> Instant.EPOCH;
    private Getter<T, String> label = Object::toString;
    private @Nullable Getter<T, Instant> arrival;
    private @Nullable Getter<T, Integer> number;
    private boolean bounded;
    private @Nullable String recorded;

    @Nullable
    String place;

    @Nullable
    Generator<T> generator;

    @Nullable
    String live;

    Duration liveDelay = Duration.ZERO;

    private LessonInput(String noun, String plural, TypeInformation<T> type, Columns<T> columns) {
        this.noun = noun;
        this.plural = plural;
        this.type = type;
        this.columns = columns;
    }

    /** Takes what messages call one row and several, the rows' type, and how to read them. */
    public static <T> LessonInput<T> of(String noun, String plural, TypeInformation<T> type, Columns<T> columns) {
        return new LessonInput<>(noun, plural, type, columns);
    }

    /** The field that the rows are joined on. Only explanations use it, as text. */
    public LessonInput<T> key(Getter<T, ?> field) {
        return with(copy -> copy.key = field);
    }

    /** When a row happened. */
    public LessonInput<T> time(Getter<T, Instant> field) {
        return with(copy -> copy.time = field);
    }

    /** A few words that tell a row from others with the same key and time. */
    public LessonInput<T> label(Getter<T, String> words) {
        return with(copy -> copy.label = words);
    }

    /** When a row reaches the job, if that is not its time. The inputs are merged in this order. */
    public LessonInput<T> arrival(Getter<T, Instant> field) {
        return with(copy -> copy.arrival = field);
    }

    /** A small number that no other row of the input has. With it, the counts of rows without a partner are exact. */
    public LessonInput<T> numbered(Getter<T, Integer> field) {
        return with(copy -> copy.number = field);
    }

    /** The class-path resource that is read by default. */
    public LessonInput<T> recorded(String resource) {
        return with(copy -> copy.recorded = resource);
    }

    /** Reads from what an option of the lesson's own names, if it names anything. A third input needs this. */
    public LessonInput<T> from(@Nullable String fileOrSocket) {
        return with(copy -> copy.place = fileOrSocket);
    }

    /** What {@code generate} makes up. */
    public LessonInput<T> generated(Generator<T> rows) {
        return with(copy -> copy.generator = rows);
    }

    /** What {@code --live} reads, and how far the watermark stays behind typed and generated rows. */
    public LessonInput<T> live(String socketOrGenerate, Duration delay) {
        return with(copy -> {
            copy.live = socketOrGenerate;
            copy.liveDelay = delay;
        });
    }

    /** Ends after its last row even in a step-by-step run, where the other inputs stay open. */
    public LessonInput<T> bounded() {
        return with(copy -> copy.bounded = true);
    }

    @SuppressWarnings("unchecked") // A clone has the same type.
    private LessonInput<T> with(Consumer<LessonInput<T>> change) {
        try {
            LessonInput<T> copy = (LessonInput<T>) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new IllegalStateException(e);
        }
    }

    public String noun() {
        return noun;
    }

    public String plural() {
        return plural;
    }

    public TypeInformation<T> type() {
        return type;
    }

    public Columns<T> columns() {
        return columns;
    }

    public @Nullable String recorded() {
        return recorded;
    }

    public boolean isBounded() {
        return bounded;
    }

    public String keyOf(T row) {
        return String.valueOf(key.apply(row));
    }

    public long timeOf(T row) {
        return time.apply(row).toEpochMilli();
    }

    public long arrivalOf(T row) {
        return (arrival != null ? arrival : time).apply(row).toEpochMilli();
    }

    public String labelOf(T row) {
        return BadInputException.printable(label.apply(row));
    }

    public boolean isNumbered() {
        return number != null;
    }

    /** The row's own number, or else 28 bits of a hash of its key and time. */
    public int numberOf(T row) {
        return number != null
                ? number.apply(row)
                : (int) (((keyOf(row).hashCode() * 0x9E3779B97F4A7C15L + timeOf(row)) * 0x9E3779B97F4A7C15L) >>> 36);
    }
}
