package flinkjoins.common.feed;

import flinkjoins.common.data.RowKind;
import flinkjoins.common.model.Event;
import flinkjoins.rows.RowReader;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A file that has been surveyed.
 *
 * @param chosenDelay null if the user has chosen none, and then no row is late
 */
public record FileInput<T extends Event>(
        RowFile<T> file, RowFile.Survey survey, @Nullable Duration chosenDelay, boolean skipsBadRows)
        implements Input<T> {

    /** Up to this size, rows always reach the join in the file's own order. */
    private static final long SMALL = 1_000;

    @Override
    public RowKind<T> kind() {
        return file.kind();
    }

    @Override
    public Duration maxDelay() {
        return chosenDelay != null ? chosenDelay : Duration.ofMillis(isSortedOnTheWay() ? 0 : survey.disorder());
    }

    @Override
    public boolean isLive() {
        return false;
    }

    boolean hasStragglers() {
        return chosenDelay != null && chosenDelay.toMillis() < survey.disorder();
    }

    /** The results are the same, but Flink's interval join would scan all the rows that it holds for each new one. */
    private boolean isSortedOnTheWay() {
        return chosenDelay == null && survey.disorder() > 0 && survey.rows() > SMALL;
    }

    @Override
    public Feed<T> open(Consumer<Report> messages, Runnable badRow) throws IOException {
        // The survey has reported the rows to skip. Any other bad row means that the file has changed since.
        RowReader<T> reader = file.open(refusal -> {
            if (!skipsBadRows) {
                throw refusal;
            }
        });
        Backlog held = new Backlog();
        Supplier<@Nullable T> rows = isSortedOnTheWay()
                ? new InTimeOrder<T>(reader, kind().type(), survey.disorder(), held)::next
                : reader::next;
        return new Feed<>() {
            private boolean ended;

            @Override
            public @Nullable T next() {
                T row = rows.get();
                ended = row == null;
                return row;
            }

            @Override
            public boolean hasEnded() {
                return ended;
            }

            @Override
            public void close() throws IOException {
                held.close();
                reader.close();
            }
        };
    }
}
