package flinkjoins.joins;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.List;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.CompressionType;
import org.rocksdb.FlushOptions;
import org.rocksdb.MutableColumnFamilyOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/**
 * A checkpoint stops the join until RocksDB has flushed its write buffer, which takes over half a second when that is
 * full. This keeps the flush short for the join's pages: it starts one in the background every few megabytes, and leaves
 * compression to compaction.
 *
 * <p>Flink has no API for this, so it reads three fields of Flink's classes, and calls a private constructor of
 * RocksDB's. No result depends on it.
 */
final class ShortFlushes {
    /** Small flushes make more work for compaction, so they are for when a checkpoint is expected. */
    private static final long USUAL_BYTES = 12 << 20;

    private static final long BYTES_BEFORE_A_CHECKPOINT = 4 << 20;

    /** Each flush makes a file that waits for compaction. The more of them wait, the larger the next one is made. */
    private static final long BYTES_PER_FILE_WAITING = 2 << 20;

    /** At 20 RocksDB holds writes and checkpoints back. */
    private static final int MOST_FILES_WAITING = 16;

    private static final long BYTES_PER_LOOK = 1 << 20;

    private final RocksDB database;
    private final ColumnFamilyHandle pages;
    private long sinceLook;

    /** Counted here, as the RocksDB of Flink 1.20 reports 8 MB for a write buffer from its first byte on. */
    private long buffered;

    /** In {@link System#nanoTime}. */
    private long lastCheckpoint = System.nanoTime();

    private long nextExpectedAfter;

    /** Takes a {@code RocksDBValueState}. */
    ShortFlushes(Object state) throws Exception {
        Class<?> base = state.getClass().getSuperclass();
        Field backend = base.getDeclaredField("backend");
        database = (RocksDB) read(backend.getType().getDeclaredField("db"), read(backend, state));
        pages = (ColumnFamilyHandle) read(base.getDeclaredField("columnFamily"), state);
        if (compression().equals(List.of(CompressionType.SNAPPY_COMPRESSION))) {
            compressLater();
        }
    }

    private static Object read(Field field, Object owner) throws IllegalAccessException {
        field.setAccessible(true);
        return field.get(owner);
    }

    /** For each level; the last also stands for those below it. */
    List<CompressionType> compression() throws RocksDBException {
        try (ColumnFamilyOptions options = pages.getDescriptor().getOptions()) {
            return options.compressionPerLevel();
        }
    }

    /** Snappy, which is Flink's default, takes four fifths of a flush's time, and three times as long as LZ4. */
    private void compressLater() throws ReflectiveOperationException {
        // The builder of these options lacks this one.
        Constructor<MutableColumnFamilyOptions> options =
                MutableColumnFamilyOptions.class.getDeclaredConstructor(String[].class, String[].class);
        options.setAccessible(true);
        try {
            database.setOptions(pages, options.newInstance(new String[] {"compression_per_level"}, new String[] {
                "kNoCompression:kLZ4Compression"
            }));
        } catch (RocksDBException refused) {
            // The RocksDB of Flink 1.20 cannot change this while it is open.
        }
    }

    /** The next checkpoint is expected once nine tenths of this one's interval have passed. The first may come any time. */
    void checkpoint() {
        long now = System.nanoTime();
        nextExpectedAfter = (now - lastCheckpoint) / 10 * 9;
        lastCheckpoint = now;
        buffered = 0;
    }

    void written(int bytes) throws IOException {
        buffered += bytes;
        sinceLook += bytes;
        if (sinceLook >= BYTES_PER_LOOK) {
            sinceLook = 0;
            try {
                flushIfReady();
            } catch (RocksDBException e) {
                throw new IOException(e);
            }
        }
    }

    int filesWaiting() throws RocksDBException {
        return Integer.parseInt(database.getProperty(pages, "rocksdb.num-files-at-level0"));
    }

    boolean isFlushing() throws RocksDBException {
        return database.getLongProperty(pages, "rocksdb.num-immutable-mem-table") > 0;
    }

    private void flushIfReady() throws RocksDBException {
        int waiting = filesWaiting();
        long least = System.nanoTime() - lastCheckpoint >= nextExpectedAfter ? BYTES_BEFORE_A_CHECKPOINT : USUAL_BYTES;
        // A second flush beside one that is running would stop all writes.
        if (waiting < MOST_FILES_WAITING
                && buffered >= Math.max(least, waiting * BYTES_PER_FILE_WAITING)
                && !isFlushing()) {
            buffered = 0;
            try (FlushOptions options = new FlushOptions()) {
                database.flush(options.setWaitForFlush(false).setAllowWriteStall(true), pages);
            }
        }
    }
}
