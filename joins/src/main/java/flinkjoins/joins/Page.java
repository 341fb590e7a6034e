package flinkjoins.joins;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node of a {@link Timeline}: rows, or links to other pages, in time order. */
final class Page<T> {

    abstract static sealed class Entry<T> {
        long time;

        Entry(long time) {
            this.time = time;
        }
    }

    static final class Row<T> extends Entry<T> {
        final T value;
        boolean matched;

        Row(long time, T value) {
            super(time);
            this.value = value;
        }

        /** Shares the value, which nothing changes. */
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
    }

    final List<Entry<T>> entries;

    /** Whether the back end's copy is out of date. */
    boolean changed;

    Page(int capacity) {
        entries = new ArrayList<>(capacity);
    }

    boolean hasLinks() {
        return !entries.isEmpty() && entries.get(0) instanceof Link;
    }

    long firstTime() {
        return entries.get(0).time;
    }

    /** The number of entries at or before {@code time}. */
    int countUpTo(long time) {
        int low = 0;
        int high = entries.size();
        if (high == 0 || entries.get(high - 1).time <= time) {
            return high;
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (entries.get(middle).time <= time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Moves the entries from {@code index} on to a new page. */
    Page<T> split(int index) {
        List<Entry<T>> moved = entries.subList(index, entries.size());
        Page<T> page = new Page<>(entries.size());
        page.entries.addAll(moved);
        page.changed = true;
        moved.clear();
        return page;
    }

    /** Copies a page as the back end holds it, with no page loaded below it. */
    Page<T> copy() {
        Page<T> copy = new Page<>(entries.size());
        for (Entry<T> entry : entries) {
            copy.entries.add(entry instanceof Link<T> link ? new Link<>(link.time, link.id) : ((Row<T>) entry).copy());
        }
        return copy;
    }
}
