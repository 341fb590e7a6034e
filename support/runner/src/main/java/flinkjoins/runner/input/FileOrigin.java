package flinkjoins.runner.input;

import flinkjoins.rows.BadInputException;
import flinkjoins.rows.CutTimes;
import flinkjoins.rows.RowFile;
import flinkjoins.rows.RowReader;
import java.time.Duration;
import java.util.LongSummaryStatistics;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A file that has been read once.
 *
 * @param disorder the most that any row is behind the newest earlier one, in milliseconds
 * @param earliest the least of the rows' times
 * @param chosenDelay null if the user has chosen none, and then no row is late
 */
public record FileOrigin<T>(
        LessonInput<T> input,
        RowFile<T> file,
        long rows,
        long disorder,
        long earliest,
        @Nullable Duration chosenDelay,
        boolean skipsBadRows)
        implements Origin<T> {

    /** Sees the first reading of a file. */
    public interface Inspector {
        void skipped(BadInputException fault);

        default <T> void read(LessonInput<T> input, T row) {}
    }

    /** Up to this size, rows always reach the join in the file's own order. */
    private static final long SMALL = 1_000;

    static <T> FileOrigin<T> inspect(
            LessonInput<T> input, RowFile<T> file, @Nullable Duration delay, boolean skips, Inspector inspector) {
        LongSummaryStatistics times = new LongSummaryStatistics();
        long[] disorder = {0};
        file.forEach(skips ? inspector::skipped : FileOrigin::refuse, row -> {
            long time = input.timeOf(row);
            times.accept(time);
            disorder[0] = Math.max(disorder[0], times.getMax() - time);
            inspector.read(input, row);
            input.readFirst(row);
        });
        return new FileOrigin<>(input, file, times.getCount(), disorder[0], times.getMin(), delay, skips);
    }

    private static void refuse(BadInputException fault) {
        throw fault;
    }

    /** The file, for a check of its times. */
    public CutTimes.Keyed<T> keyed() {
        return new CutTimes.Keyed<>(file, input::keyOf);
    }

    @Override
    public Duration maxDelay() {
        return chosenDelay != null ? chosenDelay : Duration.ofMillis(isSortedOnTheWay() ? 0 : disorder);
    }

    @Override
    public boolean isLive() {
        return false;
    }

    /** How far behind its watermark the latest of its rows is, in milliseconds; 0 if none is behind. */
    public long overdue() {
        return chosenDelay == null ? 0 : Math.max(0, disorder - chosenDelay.toMillis());
    }

    /** The results are the same, but Flink's interval join would scan all the rows that it holds for each new one. */
    private boolean isSortedOnTheWay() {
        return chosenDelay == null && disorder > 0 && rows > SMALL;
    }

    @Override
    public Feed<T> open(Consumer<String> messages, Runnable badRow) {
        // The rows to skip have been reported. Any other bad row means that the file has changed since.
        RowReader<T> reader = file.open(skipsBadRows ? fault -> {} : FileOrigin::refuse);
        Backlog held = new Backlog();
        Supplier<@Nullable T> inOrder =
                isSortedOnTheWay() ? new InTimeOrder<T>(reader, input, disorder, held)::next : reader::next;
        return new Feed<>() {
            private boolean ended;

            @Override
            public @Nullable T next() {
                T row = inOrder.get();
                ended = row == null;
                return row;
            }

            @Override
            public boolean hasEnded() {
                return ended;
            }

            @Override
            public void close() {
                held.close();
                reader.close();
            }
        };
    }
}
