package flinkjoins.joins;

import flinkjoins.joins.Page.Entry;
import flinkjoins.joins.Page.Link;
import flinkjoins.joins.Page.Row;
import java.util.List;
import java.util.function.LongPredicate;
import org.apache.flink.util.function.ThrowingConsumer;

/**
 * The rows of one key on one side, by time and then by arrival: a B+ tree that loses rows only at its front.
 *
 * <p>The root is part of the key's state, so a key with few rows is one state entry. Other pages are read when needed.
 * Pages are cut by count, not by time, so neither a long interval nor a burst of equal times makes a large one.
 */
final class Timeline<T> {
    private static final int PAGE_ENTRIES = 64;

    Page<T> root;
    long lastPageId;

    Timeline() {
        this(new Page<>(0), Link.NEVER_STORED);
    }

    Timeline(Page<T> root, long lastPageId) {
        this.root = root;
        this.lastPageId = lastPageId;
    }

    boolean isEmpty() {
        return root.entries.isEmpty();
    }

    /** The time of the first row, or the end of time. */
    long firstTime() {
        return isEmpty() ? Long.MAX_VALUE : root.firstTime();
    }

    void add(Row<T> row, PageStore<T> pages) throws Exception {
        add(root, row, pages);
        if (root.entries.size() > PAGE_ENTRIES) {
            Page<T> below = root;
            root = new Page<>(2);
            insert(root, 0, new Link<>(below), pages);
            insert(root, 1, new Link<>(below.split(PAGE_ENTRIES / 2)), pages);
        }
    }

    private void add(Page<T> page, Row<T> row, PageStore<T> pages) throws Exception {
        int before = page.countUpTo(row.time);
        int index = Math.max(before - 1, 0);
        if (page.entries.isEmpty() || !(page.entries.get(index) instanceof Link<T> link)) {
            insert(page, before, row, pages);
            return;
        }
        Page<T> below = pages.load(link);
        add(below, row, pages);
        if (row.time < link.time) {
            link.time = row.time;
            page.changed = true;
        }
        if (below.entries.size() > PAGE_ENTRIES) {
            insert(page, index + 1, new Link<>(below.split(PAGE_ENTRIES / 2)), pages);
        }
    }

    private void insert(Page<T> page, int index, Entry<T> entry, PageStore<T> pages) throws Exception {
        page.entries.add(index, entry);
        page.changed = true;
        pages.hold(entry);
    }

    /** Visits the rows with {@code after < time <= upTo} in order, and marks them as matched. */
    void match(long after, long upTo, PageStore<T> pages, ThrowingConsumer<Row<T>, Exception> visitor)
            throws Exception {
        match(root, after, upTo, pages, visitor);
    }

    private void match(
            Page<T> page, long after, long upTo, PageStore<T> pages, ThrowingConsumer<Row<T>, Exception> visitor)
            throws Exception {
        List<Entry<T>> entries = page.entries;
        for (int i = Math.max(page.countUpTo(after) - 1, 0); i < entries.size(); i++) {
            Entry<T> entry = entries.get(i);
            if (entry.time > upTo) {
                return;
            }
            if (entry instanceof Link<T> link) {
                match(pages.load(link), after, upTo, pages, visitor);
                // One row's partners need not fit in memory.
                if (pages.isFull()) {
                    unload(page, link, pages);
                }
            } else if (entry.time > after && entry instanceof Row<T> row) {
                page.changed |= !row.matched;
                row.matched = true;
                visitor.accept(row);
            }
        }
    }

    /** Removes and visits rows from the front for as long as their time passes the test. */
    void removeWhile(LongPredicate test, PageStore<T> pages, ThrowingConsumer<Row<T>, Exception> visitor)
            throws Exception {
        removeWhile(root, test, pages, visitor);
        while (root.entries.size() == 1 && root.entries.get(0) instanceof Link<T> only) {
            root = pages.load(only);
            pages.delete(only);
            pages.drop(1);
        }
    }

    private void removeWhile(
            Page<T> page, LongPredicate test, PageStore<T> pages, ThrowingConsumer<Row<T>, Exception> visitor)
            throws Exception {
        List<Entry<T>> entries = page.entries;
        int removed = 0;
        while (removed < entries.size() && test.test(entries.get(removed).time)) {
            page.changed = true;
            if (entries.get(removed) instanceof Link<T> link) {
                Page<T> below = pages.load(link);
                removeWhile(below, test, pages, visitor);
                if (!below.entries.isEmpty()) {
                    link.time = below.firstTime();
                    break;
                }
                pages.delete(link);
                link.page = null;
            } else {
                visitor.accept((Row<T>) entries.get(removed));
            }
            removed++;
        }
        if (removed > 0) {
            entries.subList(0, removed).clear();
            pages.drop(removed);
        }
    }

    /** Writes the pages that changed, and lets go of all below the root. */
    void unload(PageStore<T> pages) throws Exception {
        unloadEntries(root, pages);
    }

    private void unloadEntries(Page<T> page, PageStore<T> pages) throws Exception {
        for (Entry<T> entry : page.entries) {
            if (!(entry instanceof Link<T> link)) {
                break;
            }
            unload(page, link, pages);
        }
        pages.drop(page.entries.size());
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
}
