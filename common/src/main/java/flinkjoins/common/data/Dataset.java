package flinkjoins.common.data;

import flinkjoins.common.model.Event;
import flinkjoins.common.model.Joined;
import java.io.Serializable;
import java.time.ZoneId;

/** Two kinds of row, and how the results of joining them are printed. */
public record Dataset<L extends Event, R extends Event, O extends Joined>(
        RowKind<L> left, RowKind<R> right, Format<O> format) {

    /** Writes a result as one line of JSON. */
    public interface Format<O> extends Serializable {
        String line(O result, ZoneId zone);
    }
}
