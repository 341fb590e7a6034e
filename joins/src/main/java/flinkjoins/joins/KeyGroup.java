package flinkjoins.joins;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/** All that a join holds for the keys of one key group, the unit in which Flink moves state between subtasks. */
final class KeyGroup<L, R> {
    private static final int PAGE_BITS = 16;

    final int index;

    /** The key under which {@link Pages} stores the group's state. */
    final Object anchor;

    final Pages pages;
    final Table<L> left;
    final Table<R> right;

    /** Times at which a join wants to look at a key's left rows again. The value is the time of those rows. */
    final Table<Long> alarms;

    /** Whether the directory in Flink's state is out of date. */
    boolean changed;

    /** The join has nothing to do here until time is complete up to this. */
    long due = Long.MIN_VALUE;

    private long idsUsed;

    KeyGroup(int index, Object anchor, Pages pages, RowCodec<L> lefts, RowCodec<R> rights, RowCodec<Long> times) {
        this.index = index;
        this.anchor = anchor;
        this.pages = pages;
        left = new Table<>(this, lefts);
        right = new Table<>(this, rights);
        alarms = new Table<>(this, times);
    }

    /** An id that no other page of the group has, with room after it for those of a whole run. */
    long newId() {
        return idsUsed++ << PAGE_BITS;
    }

    long bufferedBytes() {
        return left.buffer.weight + right.buffer.weight + alarms.buffer.weight;
    }

    void flush() throws IOException {
        left.flush();
        right.flush();
        alarms.flush();
    }

    void tidy() throws IOException {
        left.tidy();
        right.tidy();
        alarms.tidy();
    }

    boolean isEmpty() {
        return left.isEmpty() && right.isEmpty() && alarms.isEmpty();
    }

    /**
     * Writes the buffers' new pages, and returns the directory: the runs and the buffers' pages, with their marks. The
     * anchor's hash comes first, so that a restore can see if hashes change.
     */
    byte[] save() throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(256);
        out.writeInt(anchor.hashCode());
        out.writeLong(0);
        left.save(out);
        right.save(out);
        alarms.save(out);
        left.buffer.save(out);
        right.buffer.save(out);
        alarms.buffer.save(out);
        // Only now is it known how many ids have been used.
        return ByteBuffer.wrap(out.getCopyOfBuffer())
                .putLong(Integer.BYTES, idsUsed)
                .array();
    }

    void restore(byte[] directory) throws IOException {
        DataInputDeserializer in = new DataInputDeserializer(directory);
        Keys.checkHashIsAsSaved(in.readInt() == anchor.hashCode(), anchor);
        idsUsed = in.readLong();
        left.restore(in);
        right.restore(in);
        alarms.restore(in);
        // Format 2 ends here, since its checkpoints wrote the buffers as runs.
        if (in.available() > 0) {
            left.buffer.restore(in);
            right.buffer.restore(in);
            alarms.buffer.restore(in);
        }
    }
}
