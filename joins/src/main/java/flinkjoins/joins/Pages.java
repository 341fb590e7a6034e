package flinkjoins.joins;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.internal.InternalValueState;
import org.jspecify.annotations.Nullable;

/**
 * The byte arrays that a join has in Flink's keyed state, behind a cache of those last read. A page is never changed
 * once it is written, so Flink can snapshot it in another thread.
 *
 * <p>Flink files state by key, but a page has rows of many keys. So each key group stores all its pages under one key
 * of that group, its <em>anchor</em>, with the page's id as the namespace. They then move with the group on rescaling.
 */
final class Pages {
    /** A cached page, with its map entry and the header of its bytes. */
    private static final int PAGE_OVERHEAD = 144;

    /** A page in the cache. */
    static final class Page {
        final byte[] bytes;

        /** A bit for each row whose value has been decoded; rows 64 apart share one. */
        long read;

        /** The rows that hold on to their objects, and the weight of those. */
        Row<?> @Nullable [] kept;

        long keptWeight;
        boolean cached = true;

        private Page(byte[] bytes) {
            this.bytes = bytes;
        }
    }

    private final KeyedStateBackend<Object> backend;
    private final InternalValueState<Object, Long, byte[]> state;
    private final Memory memory;
    private final LinkedHashMap<Long, Page> cache = new LinkedHashMap<>(16, 0.75f, true);
    private long cachedBytes;

    /** Read by the metrics. */
    long hits;

    long misses;

    @SuppressWarnings("unchecked")
    Pages(KeyedStateBackend<Object> backend, Memory memory) throws Exception {
        this.backend = backend;
        this.memory = memory;
        state = (InternalValueState<Object, Long, byte[]>) backend.getOrCreateKeyedState(
                LongSerializer.INSTANCE, new ValueStateDescriptor<>("pages", BytePrimitiveArraySerializer.INSTANCE));
    }

    Page read(Object anchor, long id) {
        Page page = cache.get(id);
        if (page != null) {
            hits++;
            return page;
        }
        misses++;
        // Room is made first, so that even a page that is larger than the cache stays while it is in use.
        for (Iterator<Page> eldest = cache.values().iterator(); cachedBytes > memory.pageLimit; eldest.remove()) {
            release(eldest.next());
        }
        page = new Page(readOnce(anchor, id));
        cache.put(id, page);
        cachedBytes += page.bytes.length + PAGE_OVERHEAD;
        return page;
    }

    /** Reads past the cache. */
    byte[] readOnce(Object anchor, long id) {
        try {
            return requireNonNull(at(anchor, id).value(), "A page is missing from the join's state");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void write(Object anchor, long id, byte[] page) throws IOException {
        at(anchor, id).update(page);
    }

    void delete(Object anchor, long id) {
        Page page = cache.remove(id);
        if (page != null) {
            release(page);
        }
        at(anchor, id).clear();
    }

    private void release(Page page) {
        cachedBytes -= page.bytes.length + PAGE_OVERHEAD;
        memory.decoded -= page.keptWeight;
        page.kept = null;
        page.cached = false;
    }

    private ValueState<byte[]> at(Object anchor, long id) {
        backend.setCurrentKey(anchor);
        state.setCurrentNamespace(id);
        return state;
    }
}
