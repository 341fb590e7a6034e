package flinkjoins.joins;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * A buffer's rows in order of arrival, on {@link LogPage pages}. A row is found by its <em>ticket</em>, a long that has,
 * from the top: a <em>tag</em> made from its key's hash, its page's number, its slot, and the offset of its bytes.
 */
final class Log<T> {
    static final int TAG_BITS = 22;

    private static final int SLOT_SHIFT = Integer.numberOfTrailingZeros(LogPage.MOST_BYTES);
    private static final int PAGE_SHIFT = SLOT_SHIFT + Integer.numberOfTrailingZeros(LogPage.SLOTS);
    private static final int TAG_SHIFT = Long.SIZE - TAG_BITS;
    private static final int MOST_PAGES = 1 << (TAG_SHIFT - PAGE_SHIFT);

    /** A page, the headers of its arrays, and its place in the ring. */
    private static final int PAGE_OVERHEAD = 136;

    /** Nothing reads this. It keeps the compiler from leaving out what {@link #prefetch} does. */
    int peeked;

    private final Table<T> table;

    /** A ring of the pages with the numbers from {@link #first} up to {@link #end}. */
    private @Nullable LogPage<?>[] pages = new LogPage<?>[2];

    private int first;
    private int end;

    /** The slots that those pages have used up. */
    private int slots;

    Log(Table<T> table) {
        this.table = table;
    }

    static int tagOfHash(int hash) {
        return (hash * 0x9E3779B9) >>> (Integer.SIZE - TAG_BITS);
    }

    static int tagOf(long ticket) {
        return (int) (ticket >>> TAG_SHIFT);
    }

    private static int pageOf(long ticket) {
        return (int) (ticket >>> PAGE_SHIFT) & (MOST_PAGES - 1);
    }

    private static int slotOf(long ticket) {
        return (int) (ticket >>> SLOT_SHIFT) & (LogPage.SLOTS - 1);
    }

    private static int offsetOf(long ticket) {
        return (int) ticket & (LogPage.MOST_BYTES - 1);
    }

    @SuppressWarnings("unchecked")
    private LogPage<T> page(int number) {
        return (LogPage<T>) requireNonNull(pages[number & (pages.length - 1)]);
    }

    /**
     * Returns the row's ticket. A log that holds few rows gets small pages.
     *
     * @param serialized the row's key and value; null for a row that the caller keeps as objects
     */
    long add(BufferedRow<T> row, @Nullable DataOutputSerializer serialized, int rowsHeld) {
        if (first == end || !page(end - 1).hasRoomFor(serialized)) {
            open(new LogPage<>(table, Math.min(rowsHeld + 2, LogPage.SLOTS), serialized));
        }
        LogPage<T> page = page(end - 1);
        int offset = serialized == null ? 0 : page.end;
        page.add(row, serialized);
        slots++;
        return ((long) tagOfHash(row.hash) << TAG_SHIFT)
                | ((long) (end - 1) << PAGE_SHIFT)
                | ((long) row.slot << SLOT_SHIFT)
                | offset;
    }

    private void open(LogPage<T> page) {
        if (first < end) {
            page(end - 1).close();
        }
        if (end - first == pages.length) {
            LogPage<?>[] larger = new LogPage<?>[2 * pages.length];
            for (int number = first; number < end; number++) {
                larger[number & (larger.length - 1)] = page(number);
            }
            pages = larger;
        }
        pages[end++ & (pages.length - 1)] = page;
        table.buffer.weigh(PAGE_OVERHEAD);
    }

    boolean holds(long ticket) {
        return pageOf(ticket) >= first && page(pageOf(ticket)).holds(slotOf(ticket));
    }

    /** The row with this ticket and time, unless it has been removed. */
    @Nullable
    BufferedRow<T> row(long ticket, long time) {
        if (!holds(ticket)) {
            return null;
        }
        LogPage<T> page = page(pageOf(ticket));
        BufferedRow<T> kept = page.kept(slotOf(ticket));
        return kept != null ? kept : new BufferedRow<>(page, slotOf(ticket), offsetOf(ticket), time);
    }

    /** A held row as its bytes, which spares writing it again; or as its objects, if it came without bytes. */
    BufferedRow<T> load(long ticket, long time) {
        LogPage<T> page = page(pageOf(ticket));
        if (page.cameAsObjects(slotOf(ticket))) {
            return requireNonNull(page.kept(slotOf(ticket)));
        }
        BufferedRow<T> row = new BufferedRow<>(page, slotOf(ticket), offsetOf(ticket), time);
        row.load();
        return row;
    }

    /** Starts to fetch a row's bytes from memory. The processor can wait for those of several rows at once. */
    void prefetch(long ticket) {
        if (pageOf(ticket) >= first) {
            peeked += page(pageOf(ticket)).peek(offsetOf(ticket));
        }
    }

    /** Returns whether the row was still held. */
    boolean remove(long ticket) {
        boolean held = holds(ticket);
        if (held) {
            page(pageOf(ticket)).remove(slotOf(ticket));
        }
        return held;
    }

    /** Drops the empty pages at the front. */
    void trim() {
        while (first < end && page(first).isEmpty()) {
            slots -= page(first).count;
            pages[first++ & (pages.length - 1)] = null;
            table.buffer.weigh(-PAGE_OVERHEAD);
        }
    }

    /** Whether most slots are of removed rows, or the pages' numbers are running out. */
    boolean isWornOut(int rowsHeld) {
        return slots > 2 * rowsHeld + 4 * LogPage.SLOTS || end > MOST_PAGES / 2;
    }

    void free() {
        for (; first < end; trim()) {
            page(first).free();
        }
    }

    void save(DataOutputView directory) throws IOException {
        for (int number = first; number < end; number++) {
            if (!page(number).isEmpty()) {
                directory.writeBoolean(true);
                page(number).save(directory);
            }
        }
        directory.writeBoolean(false);
        // The last page has been closed early. Counting it as full wears a log out before it has many small pages.
        if (first < end) {
            slots += LogPage.SLOTS - page(end - 1).count;
            page(end - 1).count = LogPage.SLOTS;
        }
    }
}
