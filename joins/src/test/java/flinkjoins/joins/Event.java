package flinkjoins.joins;

import java.io.Serializable;
import java.util.concurrent.atomic.LongAdder;

/** A row of either side. */
public record Event(int key, long time, String name) implements Serializable {

    /** Counts rows read from RocksDB, among others. */
    static final LongAdder CREATED = new LongAdder();

    public Event {
        CREATED.increment();
    }

    /** Names a result: {@code a+x}, or {@code a+} and {@code +x} for unmatched rows. */
    static String pair(Event left, Event right) {
        return (left == null ? "" : left.name) + "+" + (right == null ? "" : right.name);
    }
}
