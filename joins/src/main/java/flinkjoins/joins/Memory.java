package flinkjoins.joins;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/**
 * Shares one subtask's {@code cacheSize} out: half for buffered rows, a quarter for cached pages, an eighth for rows
 * that are kept as objects, and the rest for the runs that are being merged.
 */
final class Memory {
    static final long DEFAULT_SIZE = 32 << 20;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** The row object that holds a kept key and value, and its share of its page's array. */
    private static final int KEPT_ROW_BYTES = 256;

    /** Whether Flink keeps the state on the heap anyway, so that nothing needs a limit. */
    final boolean unlimited;

    final long bufferLimit;
    final long pageLimit;
    final long decodedLimit;

    /** The largest run, since one is loaded whole to be merged or rewritten. */
    final long mergeLimit;

    /** The size at which a buffer is written. */
    final long flushLimit;

    long buffered;
    long decoded;

    /** The rows that have been merged or rewritten, less those that later work has paid for; see {@link Store#tidy}. */
    long mergeDebt;

    private long allocatedAtTare;

    Memory(long size, boolean unlimited) {
        this.unlimited = unlimited;
        bufferLimit = unlimited ? Long.MAX_VALUE : size / 2;
        pageLimit = unlimited ? Long.MAX_VALUE : size / 4;
        decodedLimit = unlimited ? Long.MAX_VALUE : size / 8;
        // Without merging there would be no end of runs, so the smallest cache gets a little for it. The upper limits
        // keep pauses short: the join stands still while it writes a run, on RocksDB for up to 25 ms a megabyte.
        mergeLimit = unlimited ? 4 << 20 : Math.max(256 << 10, Math.min(size / 8, 2 << 20));
        flushLimit = unlimited ? mergeLimit : Math.min(mergeLimit, 1 << 20);
    }

    /** Starts to count what this thread allocates. */
    void tare() {
        allocatedAtTare = unlimited ? 0 : THREADS.getCurrentThreadAllocatedBytes();
    }

    /**
     * The weight of a row that this thread has decoded since the {@link #tare}. Objects can be many times the size of
     * their bytes, but not larger than what decoding them allocates.
     */
    long weigh() {
        return unlimited ? 0 : THREADS.getCurrentThreadAllocatedBytes() - allocatedAtTare + KEPT_ROW_BYTES;
    }

    /** Takes room for a row's objects, and returns whether there was any. */
    boolean reserve(long weight) {
        boolean fits = weight <= decodedLimit - decoded;
        decoded += fits ? weight : 0;
        return fits;
    }

    void release(long weight) {
        decoded -= weight;
    }
}
