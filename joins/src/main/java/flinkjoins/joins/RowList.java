package flinkjoins.joins;

import java.util.Arrays;

/**
 * Buffered rows by time, and then by arrival. Rows come nearly in order and mostly leave from the front, so this is an
 * array. A removed row keeps its place until it is at the front or the array is full, so that a scan can remove rows.
 */
final class RowList<T> {
    /** In a list of the rows with one hash: whether their keys have ever differed. */
    boolean hasSeveralKeys;

    private Buffer<?>.Entry[] rows = new Buffer<?>.Entry[2];
    private int start;
    private int end;

    int end() {
        return end;
    }

    @SuppressWarnings("unchecked")
    Buffer<T>.Entry get(int index) {
        return (Buffer<T>.Entry) rows[index];
    }

    Buffer<T>.Entry first() {
        return get(start());
    }

    /** Drops the removed rows at the front, and returns the index of the first row, or {@link #end()}. */
    int start() {
        while (start < end && get(start).removed) {
            rows[start++] = null;
        }
        return start;
    }

    /** The index of the first row that is later than {@code time}, or {@link #end()}. */
    int after(long time) {
        if (start == end || rows[end - 1].time <= time) {
            return end;
        }
        int low = start;
        int high = rows[start].time > time ? start : end - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (rows[middle].time <= time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Moves removed rows out if there is no room for one more, which changes the indexes. Returns whether it did. */
    boolean makeRoom() {
        if (end < rows.length) {
            return false;
        }
        int size = 0;
        for (int i = start; i < end; i++) {
            if (!get(i).removed) {
                rows[size++] = rows[i];
            }
        }
        Arrays.fill(rows, size, end, null);
        rows = Arrays.copyOf(rows, 2 * size + 2);
        start = 0;
        end = size;
        return true;
    }

    /** Returns the row's index. */
    int add(Buffer<T>.Entry row) {
        makeRoom();
        int index = after(row.time);
        if (index < end) {
            System.arraycopy(rows, index, rows, index + 1, end - index);
        }
        rows[index] = row;
        end++;
        return index;
    }
}
