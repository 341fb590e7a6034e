package flinkjoins.joins;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Log tickets} of buffered rows, by time and then by arrival. Rows come nearly in order and mostly leave from
 * the front, so this is an array. A removed row keeps its place until it is at the front or the array is full.
 */
final class TimeList<T> {
    /** A time, a ticket and a shortcut. */
    private static final int PLACE_BYTES = 20;

    private static final int NEAR_THE_END = 16;
    private static final long[] EMPTY = {};

    int start;
    int end;

    /** Each row's time, and then its ticket. */
    private long[] longs = EMPTY;

    /** Rows that are read often, which a scan need not look up. One that has been removed has no key. */
    private @Nullable BufferedRow<T> @Nullable [] shortcuts;

    long time(int index) {
        return longs[2 * index];
    }

    long ticket(int index) {
        return longs[2 * index + 1];
    }

    long bytes() {
        return (long) PLACE_BYTES * (longs.length / 2);
    }

    @Nullable
    BufferedRow<T> shortcut(int index) {
        return shortcuts == null ? null : shortcuts[index];
    }

    @SuppressWarnings("unchecked")
    void addShortcut(int index, BufferedRow<T> row) {
        if (shortcuts == null) {
            shortcuts = (BufferedRow<T>[]) new BufferedRow<?>[longs.length / 2];
        }
        shortcuts[index] = row;
    }

    /** Drops the removed rows at the front. */
    void trim(Log<T> log) {
        while (start < end && !log.holds(ticket(start))) {
            start++;
        }
    }

    /** The index of the first row that is later than {@code time}, or the end. */
    int after(long time) {
        if (start == end || time(end - 1) <= time) {
            return end;
        }
        int low = start;
        int high = end - 1;
        // Most questions are about all the rows, or about the last few.
        if (time(low) <= time && time(Math.max(low, high - NEAR_THE_END)) <= time) {
            while (time(high - 1) > time) {
                high--;
            }
            return high;
        }
        while (time(low) <= time) {
            int middle = (low + high) >>> 1;
            if (time(middle) <= time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    boolean isFull() {
        return 2 * end == longs.length;
    }

    /** Moves the removed rows out, which changes the indexes, and gives the array a length that suits the rest. */
    void makeRoom(Log<T> log) {
        int places = end;
        int size = 0;
        for (int i = start; i < end; i++) {
            if (log.holds(ticket(i))) {
                longs[2 * size] = time(i);
                longs[2 * size + 1] = ticket(i);
                if (shortcuts != null) {
                    shortcuts[size] = shortcuts[i];
                }
                size++;
            }
        }
        start = 0;
        end = size;
        if (places <= size + size / 4 || places > 8 * size + 8) {
            longs = Arrays.copyOf(longs, 4 * size + 8);
        }
        if (shortcuts != null) {
            Arrays.fill(shortcuts, size, places, null);
            shortcuts = Arrays.copyOf(shortcuts, longs.length / 2);
        }
    }

    /** Adds a row to a list that is not full, and returns its index. */
    int add(long time, long ticket) {
        int index = after(time);
        if (index < end) {
            System.arraycopy(longs, 2 * index, longs, 2 * index + 2, 2 * (end - index));
            if (shortcuts != null) {
                System.arraycopy(shortcuts, index, shortcuts, index + 1, end - index);
                shortcuts[index] = null;
            }
        }
        longs[2 * index] = time;
        longs[2 * index + 1] = ticket;
        end++;
        return index;
    }
}
