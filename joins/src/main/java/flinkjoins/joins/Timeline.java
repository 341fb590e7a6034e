package flinkjoins.joins;

import java.util.function.LongPredicate;
import org.apache.flink.util.function.ThrowingConsumer;

/**
 * The rows of one key on one side, by time and then by arrival: the root of a B+ tree that loses rows only at its front.
 *
 * <p>The root is part of the key's state, so a key with few rows is one state entry. Other pages are read when needed.
 * Pages are cut by size, not by time, so neither a long interval nor a burst of equal times makes a large one.
 */
final class Timeline<T> extends Page<T> {
    long lastPageId = Link.NEVER_STORED;

    void add(Row<T> row, PageStore<T> pages) throws Exception {
        add(this, row, pages);
        if (pages.mustSplit(this)) {
            Link<T> all = new Link<>(moveTo(new Page<>(), 0));
            insert(this, 0, all, pages);
            split(pages.load(all), this, 0, pages);
        }
    }

    private void add(Page<T> page, Row<T> row, PageStore<T> pages) throws Exception {
        int before = page.countUpTo(row.time);
        if (!page.hasLinks()) {
            insert(page, before, row, pages);
            return;
        }
        int index = Math.max(before - 1, 0);
        Link<T> link = (Link<T>) page.get(index);
        Page<T> below = pages.load(link);
        add(below, row, pages);
        if (row.time < link.time) {
            link.time = row.time;
            page.changed = true;
        }
        if (pages.mustSplit(below)) {
            split(below, page, index, pages);
        }
    }

    private void split(Page<T> full, Page<T> parent, int index, PageStore<T> pages) throws Exception {
        insert(parent, index + 1, new Link<>(full.moveTo(new Page<>(), full.size() / 2)), pages);
    }

    private void insert(Page<T> page, int index, Entry<T> entry, PageStore<T> pages) throws Exception {
        page.insert(index, entry);
        page.changed = true;
        pages.hold(entry);
    }

    /** Visits the rows with {@code after < time <= upTo} in order, and marks them as matched. */
    void match(long after, long upTo, PageStore<T> pages, ThrowingConsumer<Row<T>, Exception> visitor)
            throws Exception {
        match(this, after, upTo, pages, visitor);
    }

    private void match(
            Page<T> page, long after, long upTo, PageStore<T> pages, ThrowingConsumer<Row<T>, Exception> visitor)
            throws Exception {
        int first = page.countUpTo(after);
        int end = page.countUpTo(upTo);
        if (!page.hasLinks()) {
            for (int i = first; i < end; i++) {
                Row<T> row = (Row<T>) page.get(i);
                if (!row.matched) {
                    row.matched = true;
                    page.changed = true;
                }
                visitor.accept(row);
            }
            return;
        }
        for (int i = Math.max(first - 1, 0); i < end; i++) {
            Link<T> link = (Link<T>) page.get(i);
            match(pages.load(link), after, upTo, pages, visitor);
            // One row's partners need not fit in memory.
            if (pages.isCacheFull()) {
                unload(page, link, pages);
            }
        }
    }

    /** Removes and visits rows from the front for as long as their time passes the test. */
    void removeWhile(LongPredicate test, PageStore<T> pages, ThrowingConsumer<Row<T>, Exception> visitor)
            throws Exception {
        removeWhile(this, test, pages, visitor);
        while (size() == 1 && get(0) instanceof Link<T> only) {
            pages.drop(this, 1);
            pages.load(only).moveTo(this, 0);
            pages.delete(only);
        }
    }

    private void removeWhile(
            Page<T> page, LongPredicate test, PageStore<T> pages, ThrowingConsumer<Row<T>, Exception> visitor)
            throws Exception {
        int removed = 0;
        while (removed < page.size() && test.test(page.get(removed).time)) {
            page.changed = true;
            if (page.get(removed) instanceof Link<T> link) {
                Page<T> below = pages.load(link);
                removeWhile(below, test, pages, visitor);
                if (!below.isEmpty()) {
                    link.time = below.firstTime();
                    break;
                }
                pages.delete(link);
            } else {
                visitor.accept((Row<T>) page.get(removed));
            }
            removed++;
        }
        if (removed > 0) {
            pages.drop(page, removed);
            page.removeFirst(removed);
        }
    }

    /** Writes the pages that changed, and lets go of all below the root. */
    void unload(PageStore<T> pages) throws Exception {
        unloadEntries(this, pages);
    }

    private void unloadEntries(Page<T> page, PageStore<T> pages) throws Exception {
        for (int i = 0; i < page.size() && page.get(i) instanceof Link<T> link; i++) {
            unload(page, link, pages);
        }
        pages.drop(page, page.size());
    }

    private void unload(Page<T> parent, Link<T> link, PageStore<T> pages) throws Exception {
        Page<T> page = link.page;
        if (page == null) {
            return;
        }
        unloadEntries(page, pages);
        if (link.id == Link.NEVER_STORED) {
            link.id = ++lastPageId;
            parent.changed = true;
        }
        if (page.changed) {
            page.changed = false;
            pages.store(link.id, page);
        }
        link.page = null;
    }

    Timeline<T> copy() {
        Timeline<T> copy = copyTo(new Timeline<>());
        copy.lastPageId = lastPageId;
        return copy;
    }
}
