package flinkjoins.joins;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one side in one key group, found by key and by time. New rows go to a {@link Buffer}, which is written
 * out as a {@link Run} when it is full or memory is short. Runs are kept in the order in which they were written, so rows
 * of equal time stay in order of arrival.
 *
 * <p>Ranges of time are written {@code after, upTo}: without the first and with the second.
 */
final class Table<T> {
    /** No row has this time, since to Flink it means that there is no timestamp. */
    static final long NO_ROW = Long.MIN_VALUE;

    /** A row that is out of order moves the later ones in the buffer's arrays, so those must not get long. */
    private static final int MOST_BUFFERED = 16_384;

    /** So many runs of about one size are merged into one. */
    private static final int MERGED_AT_ONCE = 8;

    final KeyGroup<?, ?> group;
    final RowCodec<T> codec;
    final Buffer<T> buffer = new Buffer<>(this);
    boolean hasEmptyRun;

    private final RunList<T> runs = new RunList<>();
    private boolean hasNewRun;

    /** What {@link #earliestTime} has answered, for as long as that is known to hold. */
    private long earliest;

    private long earliestUnmarked;
    private boolean earliestIsKnown;
    private boolean earliestUnmarkedIsKnown;

    Table(KeyGroup<?, ?> group, RowCodec<T> codec) {
        this.group = group;
        this.codec = codec;
    }

    /**
     * A row that can serve as a probe and be marked before it is added, if it ever is. Its objects have not been weighed,
     * so under a limit only its bytes are kept.
     */
    Row<T> newRow(Object key, long time, T value) {
        return new BufferedRow<>(codec, key, time, value, codec.memory.unlimited ? 0 : Long.MAX_VALUE);
    }

    /**
     * The same, weighed. Flink decodes a row on the join's thread just before it hands it over, so it is enough to
     * {@link Memory#tare tare} at the end of the work before.
     */
    Row<T> arrival(Object key, long time, T value) {
        return new BufferedRow<>(codec, key, time, value, codec.memory.weigh());
    }

    /** Adds a {@link #newRow new row}. No scan of this table may be under way. */
    void add(Row<T> row) throws IOException {
        buffer.add((BufferedRow<T>) row);
        group.changed = true;
        earliestIsKnown &= earliest != NO_ROW && earliest <= row.time;
        earliestUnmarkedIsKnown &= earliestUnmarked != NO_ROW && earliestUnmarked <= row.time;
    }

    /** A row has been marked or removed. */
    void changed(Row<T> row) {
        group.changed = true;
        earliestIsKnown &= earliest != row.time;
        earliestUnmarkedIsKnown &= earliestUnmarked != row.time;
    }

    /** The earliest row of any key, or the earliest without a mark. */
    @Nullable
    Row<T> earliest(boolean unmarked) {
        return earlier(runs.earliest(unmarked), buffer.earliest(unmarked));
    }

    /** That row's time, or {@link #NO_ROW}. */
    long earliestTime(boolean unmarked) {
        if (unmarked && !earliestUnmarkedIsKnown) {
            earliestUnmarked = timeOf(earliest(true));
            earliestUnmarkedIsKnown = true;
        } else if (!unmarked && !earliestIsKnown) {
            earliest = timeOf(earliest(false));
            earliestIsKnown = true;
        }
        return unmarked ? earliestUnmarked : earliest;
    }

    private static long timeOf(@Nullable Row<?> row) {
        return row == null ? NO_ROW : row.time;
    }

    private @Nullable Row<T> earlier(@Nullable Row<T> stored, @Nullable Row<T> buffered) {
        return stored == null || (buffered != null && buffered.time < stored.time) ? buffered : stored;
    }

    /** Visits the rows with the probe's key in a range, in no particular order, and returns the one it stops at. */
    @Nullable
    Row<T> scan(Row<?> probe, long after, long upTo, Segment.Visitor<T> visitor) throws Exception {
        for (int i = runs.firstWithRowsAfter(after), end = runs.endOfRowsUpTo(upTo); i < end; i++) {
            Row<T> row = runs.get(i).scan(probe, after, upTo, visitor);
            if (row != null) {
                return row;
            }
        }
        return buffer.scan(probe, after, upTo, visitor);
    }

    /** Of the rows that {@link #scan} would visit, the first by time and arrival that passes the test. */
    @Nullable
    Row<T> first(Row<?> probe, long after, long upTo, Segment.Visitor<T> test) throws Exception {
        Row<T> first = null;
        for (int i = runs.firstWithRowsAfter(after), end = runs.endOfRowsUpTo(upTo); i < end; i++) {
            first = earlier(first, runs.get(i).scan(probe, after, first == null ? upTo : first.time - 1, test));
        }
        return earlier(first, buffer.scan(probe, after, first == null ? upTo : first.time - 1, test));
    }

    /** Of the rows that {@link #scan} would visit, the last by time and arrival. */
    @Nullable
    Row<T> last(Row<?> probe, long after, long upTo) {
        Row<T> last = buffer.last(probe, after, upTo);
        int start = runs.firstWithRowsAfter(last == null ? after : last.time);
        for (int i = runs.endOfRowsUpTo(upTo) - 1; i >= start; i--) {
            Row<T> later = runs.get(i).last(probe, last == null ? after : last.time, upTo);
            last = later != null ? later : last;
        }
        return last;
    }

    /** Writes the buffer out as a run. Rows that have been handed out must not be used after this. */
    void flush() throws IOException {
        List<Row<T>> rows = new ArrayList<>(buffer.drain());
        for (int first = 0; first < rows.size(); first += MOST_BUFFERED) {
            replace(runs.size(), runs.size(), rows.subList(first, Math.min(first + MOST_BUFFERED, rows.size())));
            hasNewRun = true;
        }
    }

    /** Gives the buffer a new log and index, without what its removed rows have left. */
    private void renewBuffer() throws IOException {
        List<BufferedRow<T>> rows = buffer.drain();
        codec.rows -= rows.size();
        for (Row<T> row : rows) {
            add(row);
        }
    }

    /**
     * Does whatever upkeep is due. Merges are left until here, between rows, so that a checkpoint need not wait for
     * those of all key groups. Rows that have been handed out must not be used after this.
     */
    void tidy() throws IOException {
        if (buffer.size >= MOST_BUFFERED || buffer.weight >= codec.memory.flushLimit) {
            flush();
        } else if (buffer.isWornOut()) {
            renewBuffer();
        }
        for (int i = 0; hasEmptyRun && i < runs.size(); i++) {
            if (runs.get(i).held == 0) {
                rewrite(i, i-- + 1);
            }
        }
        hasEmptyRun = false;
        if (hasNewRun && codec.memory.mergeDebt == 0) {
            hasNewRun = mergeNewest() || shrinkEmptiest();
        }
    }

    private boolean mergeNewest() throws IOException {
        long bytes = 0;
        int rows = 0;
        int from = runs.size();
        for (int i = runs.size() - 1; i >= 0; i--) {
            bytes += runs.get(i).bytes;
            rows += runs.get(i).size;
            // While they are merged, rows take more of the heap than their bytes.
            if (bytes + rows * 64L > codec.memory.mergeLimit || rows > RunFormat.MOST_ROWS) {
                break;
            } else if (runs.size() - i >= MERGED_AT_ONCE && runs.get(i).bytes * MERGED_AT_ONCE / 2 <= bytes) {
                from = i;
            }
        }
        return from < runs.size() && rewrite(from, runs.size());
    }

    /** Keeps the removed rows that runs still store fewer than the rows that they hold. */
    private boolean shrinkEmptiest() throws IOException {
        long excess = 0;
        int emptiest = 0;
        for (int i = 0; i < runs.size(); i++) {
            excess += runs.get(i).excess();
            emptiest = runs.get(i).excess() > runs.get(emptiest).excess() ? i : emptiest;
        }
        return excess > 0 && rewrite(emptiest, emptiest + 1);
    }

    private boolean rewrite(int from, int end) throws IOException {
        List<Row<T>> rows = new ArrayList<>();
        for (int i = from; i < end; i++) {
            rows.addAll(runs.get(i).held == 0 ? List.of() : runs.get(i).rows());
        }
        rows.sort(Row.BY_TIME);
        codec.memory.mergeDebt += rows.size();
        replace(from, end, rows);
        return true;
    }

    private void replace(int from, int end, List<Row<T>> rows) throws IOException {
        runs.replace(from, end, rows.isEmpty() ? null : new Run<>(this, rows));
        group.changed = true;
    }

    private void forgetEarliest() {
        earliestIsKnown = false;
        earliestUnmarkedIsKnown = false;
    }

    /** Writes each run anew, if its rows are of an earlier version of their class. */
    void migrate(@Nullable TypeSerializer<T> earlier) throws IOException {
        if (earlier == null) {
            return;
        }
        flush();
        for (int i = 0; i < runs.size(); i++) {
            List<Row<T>> rows = runs.get(i).rows();
            rows.replaceAll(old -> {
                Row<T> row = newRow(old.key(), old.time, codec.decodeWith(earlier, old));
                if (old.isMarked()) {
                    row.mark();
                }
                return row;
            });
            replace(i, i + 1, rows);
        }
    }

    /** Takes every mark off, in a table that has just been restored. */
    void unmark() throws IOException {
        flush();
        for (int i = 0; i < runs.size(); i++) {
            runs.get(i).marked.clear();
        }
        forgetEarliest();
        group.changed = true;
    }

    /** Removes the buffered rows up to a time, or else the earliest row. That bounds the work, however many are due. */
    void removeSome(long upTo) {
        int buffered = buffer.size;
        buffer.removeUpTo(upTo);
        if (buffer.size == buffered) {
            requireNonNull(earliest(false)).remove();
        }
        group.changed = true;
        forgetEarliest();
    }

    void removeAll() {
        for (Row<T> row = earliest(false); row != null; row = earliest(false)) {
            row.remove();
        }
    }

    boolean isEmpty() {
        return runs.size() == 0 && buffer.size == 0;
    }

    void save(DataOutputView out) throws IOException {
        out.writeInt(runs.size());
        for (int i = 0; i < runs.size(); i++) {
            runs.get(i).save(out);
        }
    }

    void restore(DataInputView in) throws IOException {
        for (int count = in.readInt(); count > 0; count--) {
            runs.replace(runs.size(), runs.size(), new Run<>(this, in));
        }
        hasNewRun = true;
    }
}
