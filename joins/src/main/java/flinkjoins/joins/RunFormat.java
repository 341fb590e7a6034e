package flinkjoins.joins;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputView;

/**
 * The pages of a {@link Run}. A run's rows are numbered in order of key hash, time and arrival.
 * Numbers are big-endian.
 *
 * <table>
 * <caption>The pages, in the order of their numbers</caption>
 * <tr><td>filter<td>the words of a {@link BloomFilter}
 * <tr><td>index<td>for each block, its last row's hash, time and number
 * <tr><td>schedule pages<td>for each row, in order of time and arrival, its time and its number
 * <tr><td>blocks<td>for each row its hash, its time and where its bytes end; then each row's key and value
 * </table>
 */
final class RunFormat {
    static final int FILTER = 0;
    static final int INDEX = 1;
    static final int BLOCK_BYTES = 2048;

    /** A page's number must fit 16 bits, even if each row is a block. */
    static final int MOST_ROWS = 60_000;

    /** The index and the blocks both start with slots: a hash, a time, and one more number. */
    private static final int SLOT_BYTES = 16;

    private static final int SCHEDULE_ROWS = 256;
    private static final int SCHEDULE_ENTRY_BYTES = 10;

    private static final VarHandle CHAR = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private RunFormat() {}

    static int hash(byte[] page, int slot) {
        return (int) INT.get(page, slot * SLOT_BYTES);
    }

    static long time(byte[] page, int slot) {
        return (long) LONG.get(page, slot * SLOT_BYTES + 4);
    }

    /** In the index, the number of the block's last row. In a block, the end of the row's bytes. */
    static int number(byte[] page, int slot) {
        return (int) INT.get(page, slot * SLOT_BYTES + 12);
    }

    static int firstRowOf(byte[] index, int block) {
        return block == 0 ? 0 : number(index, block - 1) + 1;
    }

    static int startOfRow(byte[] block, int slot, int slots) {
        return slot == 0 ? slots * SLOT_BYTES : number(block, slot - 1);
    }

    /** The first slot that comes after this hash and time, or {@code slots}. */
    static int slotAfter(byte[] page, int slots, int hash, long time) {
        int low = 0;
        int high = slots;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int found = hash(page, middle);
            if (found < hash || (found == hash && time(page, middle) <= time)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    static int blockOf(byte[] index, int row) {
        int low = 0;
        int high = index.length / SLOT_BYTES - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (number(index, middle) < row) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    static int schedulePage(int turn) {
        return INDEX + 1 + turn / SCHEDULE_ROWS;
    }

    static long scheduledTime(byte[] page, int turn) {
        return (long) LONG.get(page, turn % SCHEDULE_ROWS * SCHEDULE_ENTRY_BYTES);
    }

    static int scheduledRow(byte[] page, int turn) {
        return (char) CHAR.get(page, turn % SCHEDULE_ROWS * SCHEDULE_ENTRY_BYTES + 8);
    }

    static int blockPage(int rows, int block) {
        return schedulePage(rows - 1) + 1 + block;
    }

    /** Writes rows, given in order of time and arrival, as the pages of a run that is still empty. */
    static <T> void write(List<Row<T>> rows, Run<T> run) throws IOException {
        // Sorting longs that hold a row's hash and its turn is both fast and stable.
        long[] order = new long[rows.size()];
        Arrays.setAll(order, turn -> ((long) rows.get(turn).hash() << 32) | turn);
        Arrays.sort(order);
        int[] numbers = new int[order.length];
        List<Row<T>> sorted = new ArrayList<>(order.length);
        int hashes = 0;
        for (int number = 0; number < order.length; number++) {
            numbers[(int) order[number]] = number;
            sorted.add(rows.get((int) order[number]));
            run.marked.set(number, sorted.get(number).isMarked());
            hashes += number == 0 || order[number] >> 32 != order[number - 1] >> 32 ? 1 : 0;
        }
        run.filter = BloomFilter.forKeys(hashes);
        sorted.forEach(row -> BloomFilter.add(run.filter, row.hash));
        ByteBuffer filter = ByteBuffer.allocate(run.filter.length * Long.BYTES);
        filter.asLongBuffer().put(run.filter);
        run.writePage(FILTER, filter.array());
        for (int first = 0; first < rows.size(); first += SCHEDULE_ROWS) {
            int end = Math.min(first + SCHEDULE_ROWS, rows.size());
            ByteBuffer page = ByteBuffer.allocate((end - first) * SCHEDULE_ENTRY_BYTES);
            for (int turn = first; turn < end; turn++) {
                page.putLong(rows.get(turn).time).putChar((char) numbers[turn]);
            }
            run.writePage(schedulePage(first), page.array());
        }
        writeBlocks(sorted, run);
    }

    private static <T> void writeBlocks(List<Row<T>> rows, Run<T> run) throws IOException {
        DataOutputSerializer index = new DataOutputSerializer(256);
        DataOutputSerializer slots = new DataOutputSerializer(BLOCK_BYTES);
        DataOutputSerializer contents = new DataOutputSerializer(2 * BLOCK_BYTES);
        for (int number = 0; number < rows.size(); number++) {
            Row<T> row = rows.get(number);
            row.codec.write(row, contents);
            writeSlot(slots, row, contents.length());
            if (slots.length() + contents.length() >= BLOCK_BYTES || number == rows.size() - 1) {
                ByteBuffer block = ByteBuffer.allocate(slots.length() + contents.length())
                        .put(slots.getSharedBuffer(), 0, slots.length())
                        .put(contents.getSharedBuffer(), 0, contents.length());
                for (int end = SLOT_BYTES - 4; end < slots.length(); end += SLOT_BYTES) {
                    block.putInt(end, block.getInt(end) + slots.length());
                }
                run.writePage(blockPage(rows.size(), run.blocks++), block.array());
                writeSlot(index, row, number);
                slots.clear();
                contents.clear();
            }
        }
        run.writePage(INDEX, index.getCopyOfBuffer());
    }

    private static void writeSlot(DataOutputView out, Row<?> row, int number) throws IOException {
        out.writeInt(row.hash);
        out.writeLong(row.time);
        out.writeInt(number);
    }
}
