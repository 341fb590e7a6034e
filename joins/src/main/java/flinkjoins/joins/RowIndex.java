package flinkjoins.joins;

import java.util.Arrays;

/**
 * Finds the rows of a {@link Log}: a list of them all, and a hash table whose buckets are lists too. Reading memory at
 * random is what a join on the heap spends its time on, so the buckets are few and long. A hot key that has its key
 * group to itself needs none.
 */
final class RowIndex<T> {
    private static final int ROWS_PER_NEW_BUCKET = 16;

    /** A list, the header of its array, and its place among the buckets. */
    private static final int BUCKET_BYTES = 52;

    /** Passing over the removed rows of a shorter list costs less than looking for them. */
    static final int LONG_LIST = 128;

    private static final int NO_TAG = -1;
    private static final int SEVERAL_TAGS = -2;
    private static final TimeList<?> NO_ROWS = new TimeList<>();

    final TimeList<T> all = new TimeList<>();

    /** No row before this index of {@link #all} lacks a mark. */
    int firstUnmarked;

    /** What the lists take of the heap. */
    long bytes;

    private final Log<T> log;
    private TimeList<?>[] buckets = {all};

    /** The tag of every row that has been added, if they all had the same. */
    private int onlyTag = NO_TAG;

    RowIndex(Log<T> log) {
        this.log = log;
    }

    /** A list that has all the rows with this tag. */
    @SuppressWarnings("unchecked")
    TimeList<T> listOf(int tag) {
        if (onlyTag != SEVERAL_TAGS && onlyTag != tag) {
            return (TimeList<T>) NO_ROWS;
        }
        TimeList<T> list = (TimeList<T>) buckets[(int) (((long) tag * buckets.length) >>> Log.TAG_BITS)];
        if (list.end - list.start > LONG_LIST) {
            list.trim(log);
        }
        return list;
    }

    void add(long time, long ticket, int rowsHeld) {
        if (makeRoom(all)) {
            firstUnmarked = 0;
        }
        firstUnmarked = Math.min(firstUnmarked, all.add(time, ticket));
        int tag = Log.tagOf(ticket);
        onlyTag = onlyTag == NO_TAG || onlyTag == tag ? tag : SEVERAL_TAGS;
        if (onlyTag == SEVERAL_TAGS && rowsHeld >= 2 * ROWS_PER_NEW_BUCKET * buckets.length) {
            makeBuckets(rowsHeld / ROWS_PER_NEW_BUCKET);
        } else if (buckets.length > 1) {
            addToBucket(time, ticket);
        }
    }

    private void makeBuckets(int count) {
        buckets = new TimeList<?>[count];
        Arrays.setAll(buckets, bucket -> new TimeList<>());
        bytes = all.bytes() + (long) BUCKET_BYTES * count;
        for (int i = all.start; i < all.end; i++) {
            if (log.holds(all.ticket(i))) {
                addToBucket(all.time(i), all.ticket(i));
            }
        }
    }

    private void addToBucket(long time, long ticket) {
        TimeList<T> list = listOf(Log.tagOf(ticket));
        makeRoom(list);
        list.add(time, ticket);
    }

    /** Returns whether the list was full, and so its indexes have changed. */
    private boolean makeRoom(TimeList<T> list) {
        if (!list.isFull()) {
            return false;
        }
        bytes -= list.bytes();
        list.makeRoom(log);
        bytes += list.bytes();
        return true;
    }
}
