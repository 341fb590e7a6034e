package flinkjoins.joins;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Alarms for a clock that only goes forward: a radix heap. With many keys a binary heap, which puts alarms in an order
 * that a join does not need, would be the largest cost of a row.
 *
 * <p>An alarm is in bucket {@code b} if its time differs from the clock in the lowest {@code b} bits only, so bucket 0
 * holds those that are due. When the clock moves, only the buckets up to the highest bit that changed need sorting
 * again, and their alarms all move down.
 */
final class Alarms<A extends Alarms.Alarm> {
    private static final int NOT_SET = -1;

    /** Knows its place, so that it can be moved without a search. */
    static class Alarm {
        long time;
        int bucket = NOT_SET;
        int index;
    }

    private final List<List<A>> buckets = new ArrayList<>();
    private long clock = Long.MIN_VALUE;

    Alarms() {
        for (int bits = 0; bits <= Long.SIZE; bits++) {
            buckets.add(new ArrayList<>());
        }
    }

    void set(A alarm, long time) {
        cancel(alarm);
        alarm.time = time;
        file(alarm);
    }

    void cancel(A alarm) {
        if (alarm.bucket != NOT_SET) {
            List<A> bucket = buckets.get(alarm.bucket);
            A last = bucket.remove(bucket.size() - 1);
            if (last != alarm) {
                last.index = alarm.index;
                bucket.set(last.index, last);
            }
            alarm.bucket = NOT_SET;
        }
    }

    /** Takes out any one alarm that is due by {@code time}. */
    @Nullable
    A poll(long time) {
        int changed = bucketOf(time);
        clock = Math.max(clock, time);
        for (int bits = 1; bits <= changed; bits++) {
            List<A> bucket = buckets.get(bits);
            bucket.forEach(this::file);
            bucket.clear();
        }
        List<A> due = buckets.get(0);
        if (due.isEmpty()) {
            return null;
        }
        A alarm = due.get(due.size() - 1);
        cancel(alarm);
        return alarm;
    }

    /** Forgets every alarm. None of them may be used again. */
    void clear() {
        buckets.forEach(List::clear);
    }

    private void file(A alarm) {
        alarm.bucket = bucketOf(alarm.time);
        List<A> bucket = buckets.get(alarm.bucket);
        alarm.index = bucket.size();
        bucket.add(alarm);
    }

    private int bucketOf(long time) {
        return time <= clock ? 0 : Long.SIZE - Long.numberOfLeadingZeros(time ^ clock);
    }
}
