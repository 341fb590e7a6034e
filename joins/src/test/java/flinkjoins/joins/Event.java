package flinkjoins.joins;

import java.io.Serializable;

/** A row of either side. */
public record Event(int key, long time, String name) implements Serializable {

    /** Names a result: {@code a+x}, or {@code a+} and {@code +x} for unmatched rows. */
    static String pair(Event left, Event right) {
        return (left == null ? "" : left.name) + "+" + (right == null ? "" : right.name);
    }
}
