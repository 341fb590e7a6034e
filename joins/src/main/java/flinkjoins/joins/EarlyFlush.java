package flinkjoins.joins;

import java.io.IOException;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.FlushOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/**
 * Has RocksDB write the join's pages to disk in the background, a few megabytes at a time. Otherwise they collect in its
 * write buffer of 64 MB, and each checkpoint stops the join for the half second that it takes to write that.
 *
 * <p>Flink has no API for this, so it reads three fields of Flink's classes. No result depends on it.
 */
final class EarlyFlush {
    private static final long LEAST_BYTES = 12 << 20;

    /** Each flush makes a file that waits for compaction. The more of them wait, the larger the next one is made. */
    private static final long BYTES_PER_FILE_WAITING = 2 << 20;

    /** At 20 RocksDB holds writes and checkpoints back. */
    private static final int MOST_FILES_WAITING = 16;

    private final Object database;
    private final Object columnFamily;
    private long untilFlush = LEAST_BYTES;

    private EarlyFlush(Object database, Object columnFamily) {
        this.database = database;
        this.columnFamily = columnFamily;
    }

    /** Null unless the state is in RocksDB, with no changelog or latency tracking in between. */
    static @Nullable EarlyFlush of(Object state) throws ReflectiveOperationException {
        if (!state.getClass().getSimpleName().equals("RocksDBValueState")) {
            return null;
        }
        Class<?> base = state.getClass().getSuperclass();
        Field backend = base.getDeclaredField("backend");
        return new EarlyFlush(
                read(backend.getType().getDeclaredField("db"), read(backend, state)),
                read(base.getDeclaredField("columnFamily"), state));
    }

    private static Object read(Field field, Object owner) throws IllegalAccessException {
        field.setAccessible(true);
        return field.get(owner);
    }

    void written(int bytes) throws IOException {
        untilFlush -= bytes;
        if (untilFlush <= 0) {
            untilFlush = Math.max(LEAST_BYTES, Native.flush(database, columnFamily) * BYTES_PER_FILE_WAITING);
        }
    }

    /** A class of its own, so that a job on another backend needs no RocksDB on its class path. */
    private static final class Native {
        /** Returns the number of files that were waiting. */
        static int flush(Object database, Object columnFamily) throws IOException {
            RocksDB db = (RocksDB) database;
            ColumnFamilyHandle pages = (ColumnFamilyHandle) columnFamily;
            try (FlushOptions options = new FlushOptions()) {
                int waiting = Integer.parseInt(db.getProperty(pages, "rocksdb.num-files-at-level0"));
                if (waiting < MOST_FILES_WAITING) {
                    db.flush(options.setWaitForFlush(false).setAllowWriteStall(true), pages);
                }
                return waiting;
            } catch (RocksDBException e) {
                throw new IOException(e);
            }
        }
    }
}
