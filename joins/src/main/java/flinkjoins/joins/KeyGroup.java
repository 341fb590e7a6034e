package flinkjoins.joins;

import java.io.IOException;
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

    private long runsWritten;

    KeyGroup(int index, Object anchor, Pages pages, RowCodec<L> lefts, RowCodec<R> rights, RowCodec<Long> times) {
        this.index = index;
        this.anchor = anchor;
        this.pages = pages;
        left = new Table<>(this, lefts);
        right = new Table<>(this, rights);
        alarms = new Table<>(this, times);
    }

    /** An id that no other page of the group has, with room after it for those of a whole run. */
    long newRunId() {
        return runsWritten++ << PAGE_BITS;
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

    boolean hasRuns() {
        return left.hasRuns() || right.hasRuns() || alarms.hasRuns();
    }

    /** Lists the runs, with their marks. The anchor's hash comes first, so that a restore can see if hashes change. */
    byte[] directory() throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(256);
        out.writeInt(anchor.hashCode());
        out.writeLong(runsWritten);
        left.save(out);
        right.save(out);
        alarms.save(out);
        return out.getCopyOfBuffer();
    }

    void restore(byte[] directory) throws IOException {
        DataInputDeserializer in = new DataInputDeserializer(directory);
        Keys.checkHashIsAsSaved(in.readInt() == anchor.hashCode(), anchor);
        runsWritten = in.readLong();
        left.restore(in);
        right.restore(in);
        alarms.restore(in);
    }
}
