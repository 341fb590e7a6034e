package flinkjoins.runner.output;

import flinkjoins.rows.JsonLine;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.Optional;

/** Writes a result as one line. */
public interface ResultFormat<T> extends Serializable {
    /** JSON with all of a result's fields. */
    ResultFormat<Object> ALL_FIELDS = (result, zone) -> JsonLine.of(result);

    /** The line, with any times that it spells out in the zone of {@code --zone}. */
    String line(T result, ZoneId zone);

    /** A line to print before the results. */
    default Optional<String> header() {
        return Optional.empty();
    }

    /** The time that a result is sorted by. It must not be less than Flink's timestamp for it. */
    default long sortTime(T result, long timestamp) {
        return timestamp;
    }

    /** A format for one type that prints any other type with all its fields, so that a join's type is free to change. */
    static <T> ResultFormat<Object> of(Class<T> type, ResultFormat<T> format) {
        return (result, zone) ->
                type.isInstance(result) ? format.line(type.cast(result), zone) : ALL_FIELDS.line(result, zone);
    }
}
