package flinkjoins.joins;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * A table's newest rows, on the heap: a {@link Log}, and a {@link RowIndex} of it. Most rows are only bytes, which cost
 * the garbage collector nothing. Removing a row does not touch the index.
 */
final class Buffer<T> implements Segment<T> {
    /** Keeping a row as objects pays from about two and a half reads of its value. */
    private static final int HEAT_OF_A_NEW_ROW = -5;

    private static final int HEAT_OF_A_VISIT = 2;

    /** The row that a lookup ends at is often needed only for its key and time. */
    private static final int HEAT_OF_A_LOOKUP = 1;

    private static final int MOST_HEAT = 256;

    /** Several times what the index needs for a row. */
    private static final int MOST_INDEX_BYTES_PER_ROW = 400;

    private final Table<T> table;
    private Log<T> log;
    private RowIndex<T> index;

    /** Rises as rows are found, and falls as rows are added. */
    private long heat = -MOST_HEAT;

    int size;
    long weight;

    Buffer(Table<T> table) {
        this.table = table;
        log = new Log<>(table);
        index = new RowIndex<>(log);
    }

    /**
     * While a side is small, a row that can stay as objects is not serialized until a checkpoint finds it. The sampled
     * rows are stored at once, so that the first checkpoint does not run that code for the first time.
     */
    void add(BufferedRow<T> row) throws IOException {
        RowCodec<T> codec = table.codec;
        boolean stays = codec.keepsObjects
                && row.bytes == null
                && row.value != null
                && (codec.isSmall() || isReadOften())
                && codec.memory.reserve(row.weight);
        DataOutputSerializer serialized = stays && codec.isSmall() ? codec.sample(row) : codec.serialize(row);
        row.length = serialized == null ? codec.averageLength : serialized.length();
        long ticket = log.add(row, serialized, size++);
        if (stays) {
            row.keep(row.weight);
        }
        long before = index.bytes;
        index.add(row.time, ticket, size);
        weigh(index.bytes - before);
        codec.rows++;
        heat = Math.max(-MOST_HEAT, Math.min(heat, MOST_HEAT) + HEAT_OF_A_NEW_ROW);
    }

    void weigh(long more) {
        weight += more;
        table.codec.memory.buffered += more;
    }

    void remove(LogPage<T> page, int slot) {
        page.remove(slot);
        removed(1);
    }

    void removeUpTo(long time) {
        int rows = 0;
        for (TimeList<T> all = index.all; all.start < all.end && all.time(all.start) <= time; all.start++) {
            rows += log.remove(all.ticket(all.start)) ? 1 : 0;
        }
        removed(rows);
    }

    private void removed(int rows) {
        log.trim();
        size -= rows;
        table.codec.rows -= rows;
    }

    boolean isReadOften() {
        return heat > 0;
    }

    /** Whether the log or the index is mostly what removed rows have left behind. */
    boolean isWornOut() {
        return log.isWornOut(size) || index.bytes > MOST_INDEX_BYTES_PER_ROW * (size + 8L);
    }

    /** Empties the buffer, and returns its rows by time. They still count among the rows that the side holds. */
    List<BufferedRow<T>> drain() {
        List<BufferedRow<T>> rows = new ArrayList<>(size);
        TimeList<T> all = index.all;
        for (int i = all.start; i < all.end; i++) {
            if (log.holds(all.ticket(i))) {
                rows.add(log.load(all.ticket(i), all.time(i)));
            }
        }
        log.free();
        weigh(-index.bytes);
        log = new Log<>(table);
        index = new RowIndex<>(log);
        size = 0;
        return rows;
    }

    void save(DataOutputView directory) throws IOException {
        log.save(directory);
    }

    void restore(DataInputView directory) throws IOException {
        while (directory.readBoolean()) {
            for (BufferedRow<T> row : LogPage.take(table, directory)) {
                table.add(row);
            }
            // The buffer may have had more room when it was saved.
            table.tidy();
        }
    }

    @Override
    public @Nullable Row<T> earliest(boolean unmarked) {
        TimeList<T> all = index.all;
        all.trim(log);
        for (int i = Math.max(all.start, unmarked ? index.firstUnmarked : 0); i < all.end; i++) {
            Row<T> row = log.row(all.ticket(i), all.time(i));
            if (row != null && !(unmarked && row.isMarked())) {
                return row;
            }
            index.firstUnmarked = i + 1;
        }
        return null;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public @Nullable Row<T> scan(Row<?> probe, long after, long upTo, Visitor<T> visitor) throws Exception {
        int tag = Log.tagOfHash(probe.hash());
        TimeList<T> list = index.listOf(tag);
        int start = list.after(after);
        int end = list.after(upTo);
        if (!isReadOften() && !table.codec.isSmall()) {
            prefetch(list, start, Math.min(end, start + RowIndex.LONG_LIST), tag);
        }
        Object key = null;
        for (int i = start; i < end; i++) {
            if (Log.tagOf(list.ticket(i)) != tag) {
                continue;
            }
            Row<T> row = list.shortcut(i);
            if (row == null || key == null || row.key != key) {
                row = find(list, i, probe);
                if (row == null) {
                    continue;
                }
                // Rows that share one object as their key spare the next scan its comparisons.
                key = key == null ? row.key : key;
                row.key = key;
            }
            if (visitor.stopsAt(row)) {
                heat += HEAT_OF_A_LOOKUP;
                return row;
            }
            heat += HEAT_OF_A_VISIT;
        }
        return null;
    }

    private void prefetch(TimeList<T> list, int start, int end, int tag) {
        for (int i = start; i < end; i++) {
            if (Log.tagOf(list.ticket(i)) == tag) {
                log.prefetch(list.ticket(i));
            }
        }
    }

    @Override
    public @Nullable Row<T> last(Row<?> probe, long after, long upTo) {
        int tag = Log.tagOfHash(probe.hash());
        TimeList<T> list = index.listOf(tag);
        for (int i = list.after(upTo) - 1; i >= list.start && list.time(i) > after; i--) {
            Row<T> row = Log.tagOf(list.ticket(i)) == tag ? find(list, i, probe) : null;
            if (row != null) {
                heat += HEAT_OF_A_LOOKUP;
                return row;
            }
        }
        return null;
    }

    /** The row at this index of a list, if it is held and has the probe's key. */
    private @Nullable Row<T> find(TimeList<T> list, int at, Row<?> probe) {
        BufferedRow<T> row = list.shortcut(at);
        if (row != null) {
            return row.key != null && probe.key().equals(row.key) ? row : null;
        }
        row = log.row(list.ticket(at), list.time(at));
        if (row == null || !probe.key().equals(row.key())) {
            return null;
        }
        // Only a row that is kept comes with its value.
        if (isReadOften() && row.value != null) {
            list.addShortcut(at, row);
        }
        return row;
    }
}
