package flinkjoins.joins;

import static flinkjoins.joins.RunFormat.INT;
import static flinkjoins.joins.RunFormat.LONG;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * Up to 64 rows of a {@link Log}, in slots that are filled in order of arrival. A checkpoint closes the page, and its bytes
 * become a page of the join's state. For each row they have its slot (one byte), time, key hash and length, big-endian,
 * and then that many bytes of key and value. If room is left after the last row, it starts with the slot -1.
 */
final class LogPage<T> {
    static final int SLOTS = Long.SIZE;

    /** A page that is longer has only one row. */
    static final int MOST_BYTES = 1 << 14;

    private static final int TIME = 1;
    private static final int HASH = 9;
    private static final int LENGTH = 13;
    private static final int HEADER_BYTES = 17;
    private static final int CACHE_LINE = 64;
    private static final byte NO_MORE_ROWS = -1;
    private static final long UNSAVED = -1;
    private static final byte[] NO_BYTES = {};

    final Table<T> table;

    /** The slots that have been used up. */
    int count;

    /** Where the next row's bytes would begin. */
    int end;

    private byte[] bytes = NO_BYTES;
    private int slots;
    private long id = UNSAVED;

    /** These have a bit for each slot. A row that came as objects is kept until it is removed. */
    private long held;

    private long marked;
    private long asObjects;

    private @Nullable BufferedRow<T> @Nullable [] kept;
    private long keptWeight;
    private long rowBytes;

    /** A page with room for so many rows like one with these bytes, which are null for a row that stays as objects. */
    LogPage(Table<T> table, int slots, @Nullable DataOutputSerializer like) {
        this.table = table;
        this.slots = slots;
        if (like != null) {
            int each = HEADER_BYTES + like.length();
            resize(each * Math.max(1, Math.min(slots, MOST_BYTES / each)));
        }
    }

    boolean hasRoomFor(@Nullable DataOutputSerializer serialized) {
        return count < slots && (serialized == null || fits(serialized));
    }

    private boolean fits(DataOutputSerializer serialized) {
        return HEADER_BYTES + serialized.length() <= bytes.length - end;
    }

    void add(BufferedRow<T> row, @Nullable DataOutputSerializer serialized) {
        marked |= row.isMarked() ? 1L << count : 0;
        held |= 1L << count;
        row.page = this;
        row.slot = count++;
        rowBytes += row.length;
        table.codec.bytes += row.length;
        if (serialized == null) {
            asObjects |= 1L << row.slot;
        } else {
            write(row, serialized);
        }
    }

    private void write(BufferedRow<T> row, DataOutputSerializer serialized) {
        bytes[end] = (byte) row.slot;
        LONG.set(bytes, end + TIME, row.time);
        INT.set(bytes, end + HASH, row.hash);
        INT.set(bytes, end + LENGTH, serialized.length());
        System.arraycopy(serialized.getSharedBuffer(), 0, bytes, end + HEADER_BYTES, serialized.length());
        end += HEADER_BYTES + serialized.length();
    }

    /** Reads the header at the row's offset. */
    void load(BufferedRow<T> row) {
        row.hash = (int) INT.get(bytes, row.offset + HASH);
        row.length = (int) INT.get(bytes, row.offset + LENGTH);
        row.offset += HEADER_BYTES;
        row.bytes = bytes;
    }

    /** Some number that takes this object and the start of a row's bytes into the processor's cache. */
    int peek(int offset) {
        return offset + 2 * CACHE_LINE < bytes.length
                ? (int) held + bytes[offset] + bytes[offset + CACHE_LINE] + bytes[offset + 2 * CACHE_LINE]
                : 0;
    }

    boolean holds(int slot) {
        return (held & (1L << slot)) != 0;
    }

    boolean cameAsObjects(int slot) {
        return (asObjects & (1L << slot)) != 0;
    }

    boolean isEmpty() {
        return held == 0;
    }

    boolean isMarked(int slot) {
        return (marked & (1L << slot)) != 0;
    }

    void mark(BufferedRow<T> row) {
        if (!isMarked(row.slot)) {
            marked |= 1L << row.slot;
            table.changed(row);
        }
    }

    @Nullable
    BufferedRow<T> kept(int slot) {
        return kept == null ? null : kept[slot];
    }

    @SuppressWarnings("unchecked")
    void keep(BufferedRow<T> row) {
        if (kept == null) {
            kept = (BufferedRow<T>[]) new BufferedRow<?>[slots];
            table.buffer.weigh(4L * slots);
        }
        kept[row.slot] = row;
        keptWeight += row.weight;
    }

    void remove(int slot) {
        BufferedRow<T> row = kept(slot);
        if (row != null) {
            requireNonNull(kept)[slot] = null;
            keptWeight -= row.weight;
            table.codec.memory.release(row.weight);
            // A list may have a shortcut to the row for a while yet.
            row.key = null;
            row.value = null;
        }
        held &= ~(1L << slot);
        if (isEmpty()) {
            free();
        }
    }

    /** Gives up the rows, here and in Flink's state. Those that have been loaded stay readable. */
    void free() {
        table.buffer.weigh(-bytes.length - (kept == null ? 0 : 4L * kept.length));
        table.codec.bytes -= rowBytes;
        table.codec.memory.release(keptWeight);
        held = 0;
        slots = 0;
        bytes = NO_BYTES;
        kept = null;
        if (id != UNSAVED) {
            table.group.pages.delete(table.group.anchor, id);
        }
    }

    /** Takes no more rows. Giving back a little room is not worth a copy. */
    void close() {
        slots = Math.min(slots, count);
        if (bytes.length - end > bytes.length / 16) {
            resize(end);
        } else if (end < bytes.length) {
            bytes[end] = NO_MORE_ROWS;
        }
    }

    private void resize(int length) {
        table.buffer.weigh(length - bytes.length);
        bytes = Arrays.copyOf(bytes, length);
    }

    /** Puts the bytes in Flink's state unless they are there, and writes the page's entry in the directory. */
    void save(DataOutputView directory) throws IOException {
        if (id == UNSAVED) {
            for (long rows = asObjects & held; rows != 0; rows &= rows - 1) {
                BufferedRow<T> row = requireNonNull(kept(Long.numberOfTrailingZeros(rows)));
                DataOutputSerializer serialized = table.codec.serialize(row);
                if (!fits(serialized)) {
                    resize(2 * end + HEADER_BYTES + serialized.length());
                }
                write(row, serialized);
            }
            close();
            id = table.group.newId();
            table.group.pages.write(table.group.anchor, id, bytes);
        }
        directory.writeLong(id);
        directory.writeLong(held);
        directory.writeLong(marked);
    }

    /** Takes a page that {@link #save} wrote out of Flink's state, and returns its rows in order of arrival. */
    static <T> List<BufferedRow<T>> take(Table<T> table, DataInputView directory) throws IOException {
        LogPage<T> page = new LogPage<>(table, 0, null);
        long id = directory.readLong();
        page.held = directory.readLong();
        page.marked = directory.readLong();
        page.bytes = table.group.pages.read(table.group.anchor, id);
        table.group.pages.delete(table.group.anchor, id);
        List<BufferedRow<T>> rows = new ArrayList<>();
        for (int offset = 0; offset < page.bytes.length && page.bytes[offset] != NO_MORE_ROWS; ) {
            long time = (long) LONG.get(page.bytes, offset + TIME);
            BufferedRow<T> row = new BufferedRow<>(page, page.bytes[offset], offset, time);
            row.load();
            offset = row.offset + row.length;
            if (page.holds(row.slot)) {
                rows.add(row);
            }
        }
        rows.sort(Comparator.comparingInt(row -> row.slot));
        return rows;
    }
}
