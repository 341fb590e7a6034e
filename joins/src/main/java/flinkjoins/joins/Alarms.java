package flinkjoins.joins;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Alarms for a clock that only goes forward: a radix heap. With many keys a binary heap, which puts alarms in an order
 * that a join does not need, would be the largest cost of a row.
 *
 * <p>An alarm is in ring {@code b} if bit {@code b} is the highest in which its time differs from the clock. When the
 * clock moves, only the rings up to the highest bit that changed need sorting again, and their alarms all move down.
 */
final class Alarms {

    /** A member of a doubly linked ring, which is just itself while the alarm is not set. */
    static class Alarm {
        private long time;
        private Alarm previous = this;
        private Alarm next = this;

        final void cancel() {
            previous.next = next;
            next.previous = previous;
            previous = this;
            next = this;
        }
    }

    private final Alarm[] rings = new Alarm[Long.SIZE];
    private final Alarm due = new Alarm();
    private long clock = Long.MIN_VALUE;

    Alarms() {
        Arrays.setAll(rings, bit -> new Alarm());
    }

    void set(Alarm alarm, long time) {
        alarm.cancel();
        alarm.time = time;
        Alarm ring = time <= clock ? due : rings[highestBit(time ^ clock)];
        alarm.previous = ring.previous;
        alarm.next = ring;
        ring.previous.next = alarm;
        ring.previous = alarm;
    }

    /** Takes out any one alarm that is due by {@code time}. */
    @Nullable
    Alarm poll(long time) {
        if (time > clock) {
            int changed = highestBit(time ^ clock);
            clock = time;
            for (int bit = 0; bit <= changed; bit++) {
                for (Alarm ring = rings[bit]; ring.next != ring; ) {
                    set(ring.next, ring.next.time);
                }
            }
        }
        Alarm first = due.next;
        if (first == due) {
            return null;
        }
        first.cancel();
        return first;
    }

    private static int highestBit(long bits) {
        return Long.SIZE - 1 - Long.numberOfLeadingZeros(bits);
    }
}
