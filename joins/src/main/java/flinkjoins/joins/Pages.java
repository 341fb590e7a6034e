package flinkjoins.joins;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.internal.InternalValueState;
import org.jspecify.annotations.Nullable;

/**
 * The byte arrays that a join has in Flink's keyed state, behind a cache. A page is never changed once it is written,
 * so Flink can snapshot it in another thread.
 *
 * <p>Flink files state by key, but a page has rows of many keys. So each key group stores all its pages under one key
 * of that group, its <em>anchor</em>, with the page's id as the namespace. They then move with the group on rescaling.
 */
final class Pages {
    /** A cached page, its place in the queue, and the header of its bytes. */
    private static final int PAGE_OVERHEAD = 88;

    private static final byte[] DELETED = {};

    /** A page in the cache. */
    static final class Page {
        byte[] bytes;

        /** How often each row's value has been decoded, up to 3, in two bits a row; rows 32 apart share them. */
        long reads;

        /** The rows that hold on to their objects, and the weight of those. */
        Row<?> @Nullable [] kept;

        long keptWeight;

        private final int number;
        private @Nullable Series series;
        private boolean usedAgain;

        private Page(Series series, int number, byte[] bytes) {
            this.series = series;
            this.number = number;
            this.bytes = bytes;
        }

        boolean isCached() {
            return series != null;
        }
    }

    /** The pages of one run, numbered from 0. */
    final class Series {
        /** The id of the first page. */
        final long id;

        int count;

        private final Object anchor;

        /** By number. The array is charged to the cache, and is there only while some page is. */
        private @Nullable Page @Nullable [] cached;

        private int cachedCount;

        Series(Object anchor, long id, int count) {
            this.anchor = anchor;
            this.id = id;
            this.count = count;
        }

        Page read(int number) {
            Page page = cached == null ? null : cached[number];
            if (page == null) {
                return load(number);
            }
            hits++;
            page.usedAgain = true;
            return page;
        }

        private Page load(int number) {
            misses++;
            // Room is made first, so that even a page that is larger than the cache stays while it is in use.
            makeRoom();
            Page page = new Page(this, number, readPastCache(number));
            if (cached == null) {
                cached = new Page[count];
                cachedBytes += 4L * count;
            }
            cached[number] = page;
            cachedCount++;
            cachedBytes += page.bytes.length + PAGE_OVERHEAD;
            if (!memory.unlimited) {
                queue.add(page);
            }
            return page;
        }

        byte[] readPastCache(int number) {
            return Pages.this.read(anchor, id + number);
        }

        void write(int number, byte[] page) throws IOException {
            Pages.this.write(anchor, id + number, page);
            count++;
            if (memory.unlimited) {
                // The bytes are on the heap anyway, and this is the quicker way to them.
                cached = cached == null ? new Page[16] : cached;
                cached = number < cached.length ? cached : Arrays.copyOf(cached, 2 * number);
                cached[number] = new Page(this, number, page);
                cachedCount++;
            }
        }

        void delete() {
            for (int number = 0; number < count; number++) {
                Page page = cached == null ? null : cached[number];
                if (page != null) {
                    evict(page);
                    page.bytes = DELETED;
                }
                Pages.this.delete(anchor, id + number);
            }
        }

        private void evict(Page page) {
            requireNonNull(cached)[page.number] = null;
            if (--cachedCount == 0) {
                cached = null;
                cachedBytes -= 4L * count;
            }
            cachedBytes -= page.bytes.length;
            memory.release(page.keptWeight);
            page.kept = null;
            page.series = null;
        }
    }

    /** Read by the metrics. */
    long hits;

    long misses;

    /** Null unless the state is in RocksDB, with no changelog or latency tracking in between. */
    final @Nullable ShortFlushes flushes;

    private final KeyedStateBackend<Object> backend;
    private final InternalValueState<Object, Long, byte[]> state;
    private final Memory memory;
    private final Queue<Page> queue = new ArrayDeque<>();
    private long cachedBytes;

    @SuppressWarnings("unchecked")
    Pages(KeyedStateBackend<Object> backend, Memory memory) throws Exception {
        this.backend = backend;
        this.memory = memory;
        state = (InternalValueState<Object, Long, byte[]>) backend.getOrCreateKeyedState(
                LongSerializer.INSTANCE, new ValueStateDescriptor<>("pages", BytePrimitiveArraySerializer.INSTANCE));
        // A job on another backend need not have RocksDB's classes.
        flushes = state.getClass().getSimpleName().equals("RocksDBValueState") ? new ShortFlushes(state) : null;
    }

    /** Reads a page from Flink's state, past the cache. */
    byte[] read(Object anchor, long id) {
        try {
            return requireNonNull(at(anchor, id).value(), "A page is missing from the join's state");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void write(Object anchor, long id, byte[] page) throws IOException {
        at(anchor, id).update(page);
        if (flushes != null) {
            flushes.written(page.length);
        }
    }

    void delete(Object anchor, long id) {
        at(anchor, id).clear();
    }

    private ValueState<byte[]> at(Object anchor, long id) {
        backend.setCurrentKey(anchor);
        state.setCurrentNamespace(id);
        return state;
    }

    /** Evicts the oldest pages, but sends one that has been used again to the back of the queue instead. */
    private void makeRoom() {
        while (cachedBytes > memory.pageLimit) {
            Page page = queue.remove();
            if (page.series != null && page.usedAgain) {
                page.usedAgain = false;
                queue.add(page);
                continue;
            } else if (page.series != null) {
                page.series.evict(page);
            }
            cachedBytes -= PAGE_OVERHEAD;
        }
    }
}
