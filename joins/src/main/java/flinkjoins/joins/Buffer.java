package flinkjoins.joins;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's newest rows, on the heap. A row that comes and goes while it is here never reaches the state backend. */
final class Buffer<T> implements Segment<T> {
    /** An entry, the header of its bytes, a list for its key, and their places in the map and the arrays. */
    private static final int ENTRY_BYTES = 176;

    /** A buffered row. */
    final class Entry extends Row<T> {
        boolean removed;
        private boolean marked;
        private boolean read;
        private int kept;

        private Entry(Object key, long time, T value) {
            super(table.codec, time);
            this.key = key;
            this.hash = key.hashCode();
            this.value = value;
        }

        @Override
        boolean isMarked() {
            return marked;
        }

        @Override
        void mark() {
            if (!marked) {
                marked = true;
                table.changed(this);
            }
        }

        @Override
        void remove() {
            removed = true;
            RowList<T> ofKey = requireNonNull(byHash.get(hash));
            if (ofKey.start() == ofKey.end()) {
                byHash.remove(hash);
            }
            release();
            codec.rows--;
            table.changed(this);
        }

        /** A removed row may stay in the lists for a while, so it lets go of its contents. */
        private void release() {
            account(-1, this);
            codec.release(kept);
            key = null;
            value = null;
            bytes = null;
        }

        @Override
        boolean isReadOften() {
            boolean again = read;
            read = true;
            return again;
        }

        @Override
        void keep(int weight) {
            kept = weight;
        }
    }

    private final Table<T> table;
    private RowsByHash<T> byHash = new RowsByHash<>();
    private RowList<T> byTime = new RowList<>();

    /** No row before this index of {@link #byTime} lacks a mark. */
    private int firstUnmarked;

    int size;
    long weight;

    Buffer(Table<T> table) {
        this.table = table;
    }

    /** A row that has just arrived. It can serve as a probe and be marked before it is added, if it ever is. */
    Entry newRow(Object key, long time, T value) {
        return new Entry(key, time, value);
    }

    void add(Entry row) throws IOException {
        RowList<T> ofHash = byHash.getOrAdd(row.hash);
        ofHash.hasSeveralKeys |=
                ofHash.end() > 0 && !row.key().equals(ofHash.first().key());
        ofHash.add(row);
        row.codec.admit(row);
        if (byTime.makeRoom()) {
            firstUnmarked = 0;
        }
        firstUnmarked = Math.min(firstUnmarked, byTime.add(row));
        row.codec.rows++;
        account(1, row);
    }

    private void account(int rows, Entry row) {
        long bytes = (long) rows * row.length;
        size += rows;
        weight += bytes + (long) rows * ENTRY_BYTES;
        row.codec.bytes += bytes;
        row.codec.memory.buffered += bytes + (long) rows * ENTRY_BYTES;
    }

    /** The rows by time. */
    List<Row<T>> rows() {
        List<Row<T>> rows = new ArrayList<>(size);
        for (int i = byTime.start(); i < byTime.end(); i++) {
            if (!byTime.get(i).removed) {
                rows.add(byTime.get(i));
            }
        }
        return rows;
    }

    void clear() {
        if (byTime.end() == 0) {
            return;
        }
        for (int i = byTime.start(); i < byTime.end(); i++) {
            if (!byTime.get(i).removed) {
                byTime.get(i).release();
            }
        }
        byHash = new RowsByHash<>();
        byTime = new RowList<>();
        firstUnmarked = 0;
    }

    @Override
    public @Nullable Row<T> earliest(boolean unmarked) {
        int index = byTime.start();
        if (unmarked) {
            index = Math.max(index, firstUnmarked);
            while (index < byTime.end() && (byTime.get(index).marked || byTime.get(index).removed)) {
                index++;
            }
            firstUnmarked = index;
        }
        return index < byTime.end() ? byTime.get(index) : null;
    }

    @Override
    public @Nullable Row<T> scan(Row<?> probe, long after, long upTo, Visitor<T> visitor) throws Exception {
        RowList<T> rows = byHash.get(probe.hash());
        if (rows == null || !mayHave(rows, probe)) {
            return null;
        }
        for (int i = rows.after(after), end = rows.after(upTo); i < end; i++) {
            // If the visitor removes the first row, the list also drops the removed rows that follow it.
            Entry row = rows.get(i);
            if (row != null && isOf(probe, row, rows) && visitor.stopsAt(row)) {
                return row;
            }
        }
        return null;
    }

    @Override
    public @Nullable Row<T> last(Row<?> probe, long after, long upTo) {
        RowList<T> rows = byHash.get(probe.hash());
        if (rows == null || !mayHave(rows, probe)) {
            return null;
        }
        for (int i = rows.after(upTo) - 1; i >= rows.start() && rows.get(i).time > after; i--) {
            if (isOf(probe, rows.get(i), rows)) {
                return rows.get(i);
            }
        }
        return null;
    }

    /** Keys seldom share a hash, so one comparison usually does for a whole list. */
    private boolean mayHave(RowList<T> rows, Row<?> probe) {
        return rows.hasSeveralKeys || probe.key().equals(rows.first().key());
    }

    private boolean isOf(Row<?> probe, Entry row, RowList<T> rows) {
        return !row.removed && (!rows.hasSeveralKeys || probe.key().equals(row.key()));
    }
}
