package flinkjoins.common.data;

import flinkjoins.common.model.Event;
import flinkjoins.rows.Columns;
import java.io.Serializable;
import java.time.Duration;

/**
 * One side of a data set.
 *
 * @param noun what messages call one row
 * @param plural what they call several, and the stream
 * @param recorded the class-path resource that is read by default
 * @param live what {@code --live} reads instead
 * @param liveDelay how far the watermark stays behind on typed and generated input
 */
public record RowKind<T extends Event>(
        String noun,
        String plural,
        Class<T> type,
        Columns<T> columns,
        Generator<T> generator,
        String recorded,
        String live,
        Duration liveDelay)
        implements Serializable {

    /** The same rows, recorded in another resource. */
    public RowKind<T> recordedIn(String resource) {
        return new RowKind<>(noun, plural, type, columns, generator, resource, live, liveDelay);
    }
}
