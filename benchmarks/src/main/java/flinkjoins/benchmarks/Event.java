package flinkjoins.benchmarks;

import org.apache.flink.api.java.tuple.Tuple4;
import org.jspecify.annotations.Nullable;

/** A row's key, time, number and text. */
@SuppressWarnings("unchecked") // Inherited from Tuple4.copy.
public final class Event extends Tuple4<Long, Long, Long, String> {
    private static final long serialVersionUID = 1L;

    /** More than the rows of any run. */
    static final long PAIR_FACTOR = 1_000_000_000;

    static Event create(long key, long time, long number, String text) {
        Event event = new Event();
        event.setFields(key, time, number, text);
        return event;
    }

    Long key() {
        return f0;
    }

    /** The result of every join: one number that tells which rows met. */
    static Long pair(@Nullable Event left, @Nullable Event right) {
        return (left == null ? -1 : left.f2) * PAIR_FACTOR + (right == null ? -1 : right.f2);
    }
}
