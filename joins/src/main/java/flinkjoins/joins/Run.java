package flinkjoins.joins;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * Rows that have been written to the state backend together, as the pages that {@link RunFormat} describes. The pages
 * never change. The heap holds two bytes a row: the Bloom filter, and a bit each for "marked" and "removed".
 */
final class Run<T> implements Segment<T> {
    final Table<T> table;
    final int size;
    final long firstTime;
    final long lastTime;

    final BitSet marked;
    final BitSet removed;
    long[] filter = {};
    int blocks;
    int held;
    long bytes;

    private final Pages.Series pages;

    private final Cursor earliest = new Cursor();
    private final Cursor earliestUnmarked = new Cursor();

    /** A place in the schedule. */
    private static final class Cursor {
        int turn = -1;
        int row;
        long time;
    }

    /** Writes rows that are in order of time and arrival. */
    Run(Table<T> table, List<Row<T>> rows) throws IOException {
        this.table = table;
        pages = table.group.pages.new Series(table.group.anchor, table.group.newId(), 0);
        size = rows.size();
        held = size;
        firstTime = rows.get(0).time;
        lastTime = rows.get(size - 1).time;
        marked = new BitSet(size);
        removed = new BitSet(size);
        RunFormat.write(rows, this);
    }

    /** Reads what {@link #save} wrote. */
    Run(Table<T> table, DataInputView in) throws IOException {
        this.table = table;
        long id = in.readLong();
        size = in.readInt();
        blocks = in.readInt();
        pages = table.group.pages.new Series(table.group.anchor, id, RunFormat.blockPage(size, blocks));
        bytes = in.readLong();
        firstTime = in.readLong();
        lastTime = in.readLong();
        marked = BitSet.valueOf(BytePrimitiveArraySerializer.INSTANCE.deserialize(in));
        removed = BitSet.valueOf(BytePrimitiveArraySerializer.INSTANCE.deserialize(in));
        held = size - removed.cardinality();
        byte[] words = pages.readPastCache(RunFormat.FILTER);
        filter = new long[words.length / Long.BYTES];
        ByteBuffer.wrap(words).asLongBuffer().get(filter);
        table.codec.rows += held;
        table.codec.bytes += bytes;
    }

    void save(DataOutputView out) throws IOException {
        out.writeLong(pages.id);
        out.writeInt(size);
        out.writeInt(blocks);
        out.writeLong(bytes);
        out.writeLong(firstTime);
        out.writeLong(lastTime);
        BytePrimitiveArraySerializer.INSTANCE.serialize(marked.toByteArray(), out);
        BytePrimitiveArraySerializer.INSTANCE.serialize(removed.toByteArray(), out);
    }

    void writePage(int number, byte[] page) throws IOException {
        pages.write(number, page);
        bytes += page.length;
        table.codec.bytes += page.length;
    }

    Pages.Page page(int number) {
        return pages.read(number);
    }

    void delete() {
        pages.delete();
        table.codec.bytes -= bytes;
    }

    /** How many more rows it has lost than it holds. */
    int excess() {
        return size - 2 * held;
    }

    /** The rows that are held, by time, with their blocks loaded. */
    List<Row<T>> rows() {
        List<StoredRow<T>> byNumber = new ArrayList<>(Collections.nCopies(size, null));
        StoredRow<T> row = null;
        for (int number = removed.nextClearBit(0); number < size; number = removed.nextClearBit(number + 1)) {
            row = StoredRow.read(this, number, row == null ? null : row.block);
            byNumber.set(number, row);
        }
        List<Row<T>> rows = new ArrayList<>(held);
        for (Cursor cursor = new Cursor(); advance(cursor, false); step(cursor)) {
            rows.add(byNumber.get(cursor.row));
        }
        return rows;
    }

    /** Whether {@link #earliest} is before {@code limit}. */
    boolean hasRowBefore(long limit, boolean unmarked) {
        Cursor cursor = unmarked ? earliestUnmarked : earliest;
        return firstTime < limit && advance(cursor, unmarked) && cursor.time < limit;
    }

    @Override
    public @Nullable Row<T> earliest(boolean unmarked) {
        Cursor cursor = unmarked ? earliestUnmarked : earliest;
        return advance(cursor, unmarked) ? new StoredRow<>(this, cursor.row, cursor.time) : null;
    }

    /** Moves on to a row that is held, and perhaps unmarked. Returns whether there is one. */
    private boolean advance(Cursor cursor, boolean unmarked) {
        while (cursor.turn < size
                && (cursor.turn < 0 || removed.get(cursor.row) || (unmarked && marked.get(cursor.row)))) {
            step(cursor);
        }
        return cursor.turn < size;
    }

    private void step(Cursor cursor) {
        if (++cursor.turn < size) {
            byte[] schedule = page(RunFormat.schedulePage(cursor.turn)).bytes;
            cursor.row = RunFormat.scheduledRow(schedule, cursor.turn);
            cursor.time = RunFormat.scheduledTime(schedule, cursor.turn);
        }
    }

    @Override
    public @Nullable Row<T> scan(Row<?> probe, long after, long upTo, Visitor<T> visitor) throws Exception {
        Block block = mayHave(probe, after, upTo) ? Block.after(this, probe.hash, after) : null;
        if (block == null) {
            return null;
        }
        int number = removed.nextClearBit(block.rowAfter(probe.hash, after));
        int hash = probe.hash;
        Object key = probe.key();
        while (number < size && block.mayBe(number, hash, after, upTo)) {
            if (!block.has(number)) {
                block = Block.of(this, number);
                continue;
            }
            StoredRow<T> row = StoredRow.read(this, number, block);
            if (key.equals(row.key()) && visitor.stopsAt(row)) {
                return row;
            }
            number = removed.nextClearBit(number + 1);
        }
        return null;
    }

    @Override
    public @Nullable Row<T> last(Row<?> probe, long after, long upTo) {
        if (!mayHave(probe, after, upTo)) {
            return null;
        }
        Block block = Block.after(this, probe.hash, upTo);
        int hash = probe.hash;
        int number = removed.previousClearBit((block == null ? size : block.rowAfter(hash, upTo)) - 1);
        for (;
                number >= 0 && (block == null || block.mayBe(number, hash, after, upTo));
                number = removed.previousClearBit(number - 1)) {
            StoredRow<T> row = StoredRow.read(this, number, block);
            block = requireNonNull(row.block);
            if (block.mayBe(number, hash, after, upTo) && probe.key().equals(row.key())) {
                return row;
            }
        }
        return null;
    }

    private boolean mayHave(Row<?> probe, long after, long upTo) {
        return lastTime > after && firstTime <= upTo && held > 0 && BloomFilter.mayHave(filter, probe.hash());
    }
}
