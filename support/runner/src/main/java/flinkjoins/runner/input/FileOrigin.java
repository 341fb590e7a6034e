package flinkjoins.runner.input;

import flinkjoins.rows.BadInputException;
import flinkjoins.rows.CutTimes;
import flinkjoins.rows.RowFile;
import flinkjoins.rows.RowReader;
import java.time.Duration;
import java.time.Instant;
import java.util.LongSummaryStatistics;
import java.util.function.Consumer;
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

    /** Up to this size, rows always reach the join in the file's own order. */
    private static final long SMALL = 1_000;

    /** Reads the file. Without {@code skipped}, a bad row is refused. */
    static <T> FileOrigin<T> inspect(
            LessonInput<T> input,
            RowFile<T> file,
            @Nullable Duration delay,
            @Nullable Consumer<BadInputException> skipped,
            Consumer<T> eachRow) {
        LongSummaryStatistics times = new LongSummaryStatistics();
        long[] disorder = {0};
        file.forEach(skipped != null ? skipped : FileOrigin::refuse, row -> {
            long time = input.timeOf(row);
            times.accept(time);
            disorder[0] = Math.max(disorder[0], times.getMax() - time);
            eachRow.accept(row);
        });
        return new FileOrigin<>(input, file, times.getCount(), disorder[0], times.getMin(), delay, skipped != null);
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

    /** How far behind its watermark the latest of its rows is, in milliseconds; 0 if none is behind. */
    public long overdue() {
        return chosenDelay == null ? 0 : Math.max(0, disorder - chosenDelay.toMillis());
    }

    /** The results are the same, but Flink's interval join would scan all the rows that it holds for each new one. */
    private boolean isSortedOnTheWay() {
        return chosenDelay == null && disorder > 0 && rows > SMALL;
    }

    @Override
    public Feed<T> open(Instant now, Consumer<String> messages, Runnable badRow) {
        // The rows to skip have been reported. Any other bad row means that the file has changed since.
        RowReader<T> reader = file.open(skipsBadRows ? fault -> {} : FileOrigin::refuse);
        return new FileFeed<>(reader, input, isSortedOnTheWay() ? disorder : 0);
    }
}
