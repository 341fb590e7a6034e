package flinkjoins.joins;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A node of a {@link Timeline}: rows, or links to other pages, in time order. It keeps its own array, since with many
 * keys each further object between a key and its rows is a miss in the processor's cache.
 */
sealed class Page<T> permits Timeline {
    private static final Entry<?>[] NO_ENTRIES = new Entry<?>[0];

    abstract static sealed class Entry<T> {
        long time;

        Entry(long time) {
            this.time = time;
        }

        /** A copy for the heap back end: it shares the row's value, which nothing changes, and has no page loaded. */
        abstract Entry<T> copy();
    }

    static final class Row<T> extends Entry<T> {
        final T value;
        boolean matched;

        Row(long time, T value) {
            super(time);
            this.value = value;
        }

        @Override
        Row<T> copy() {
            Row<T> copy = new Row<>(time, value);
            copy.matched = matched;
            return copy;
        }
    }

    /** Has the time of the first row below it. */
    static final class Link<T> extends Entry<T> {
        static final long NEVER_STORED = 0;

        long id;

        /** Null while the page is in the back end only. */
        @Nullable
        Page<T> page;

        Link(long time, long id) {
            super(time);
            this.id = id;
        }

        Link(Page<T> page) {
            this(page.firstTime(), NEVER_STORED);
            this.page = page;
        }

        @Override
        Link<T> copy() {
            return new Link<>(time, id);
        }
    }

    private Entry<?>[] entries = NO_ENTRIES;
    private int size;

    /** Whether the back end's copy is out of date. */
    boolean changed;

    final int size() {
        return size;
    }

    final boolean isEmpty() {
        return size == 0;
    }

    @SuppressWarnings("unchecked")
    final Entry<T> get(int index) {
        return (Entry<T>) entries[index];
    }

    final boolean hasLinks() {
        return size > 0 && entries[0] instanceof Link;
    }

    /** The time of the first row, or the end of time. */
    final long firstTime() {
        return size == 0 ? Long.MAX_VALUE : entries[0].time;
    }

    /** The number of entries at or before {@code time}. */
    final int countUpTo(long time) {
        if (size == 0 || entries[size - 1].time <= time) {
            return size;
        }
        int low = 0;
        int high = size - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (entries[middle].time <= time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    final void insert(int index, Entry<T> entry) {
        if (size == entries.length) {
            entries = Arrays.copyOf(entries, 2 * size + 2);
        }
        if (index < size) {
            System.arraycopy(entries, index, entries, index + 1, size - index);
        }
        entries[index] = entry;
        size++;
    }

    final void removeFirst(int count) {
        System.arraycopy(entries, count, entries, 0, size - count);
        Arrays.fill(entries, size - count, size, null);
        size -= count;
    }

    /** Moves the entries from {@code index} on to another page, in place of those that it had. */
    final Page<T> moveTo(Page<T> other, int index) {
        other.entries = Arrays.copyOfRange(entries, index, size);
        other.size = size - index;
        other.changed = true;
        entries = Arrays.copyOf(entries, index);
        size = index;
        return other;
    }

    final <P extends Page<T>> P copyTo(P empty) {
        for (int i = 0; i < size; i++) {
            empty.insert(i, get(i).copy());
        }
        return empty;
    }
}
