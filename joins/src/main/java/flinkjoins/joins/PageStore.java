package flinkjoins.joins;

import static java.util.Objects.requireNonNull;

import flinkjoins.joins.Page.Entry;
import flinkjoins.joins.Page.Link;
import flinkjoins.joins.Page.Row;
import java.io.IOException;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/** One side's pages in Flink's state, for the current key. It charges the budget for the entries held in the cache. */
final class PageStore<T> {

    private static final int PAGE_ENTRIES = 64;
    private static final long PAGE_BYTES = 16 << 10;

    /** An entry, its place in a page, and the object headers of a small row or of a linked page. */
    private static final long ENTRY_BYTES = 96;

    /** To serialize every row just to weigh it would cost more than to join it. */
    private static final int WEIGH_EVERY = 61;

    private final MapState<Long, Page<T>> pages;
    private final TypeSerializer<T> serializer;
    private final Budget budget;
    private final DataOutputSerializer scales = new DataOutputSerializer(64);
    private long rowsHeld;
    private long rowBytes;
    private int untilWeighing;

    PageStore(String name, KeyedStateStore store, TypeSerializer<T> serializer, Budget budget) {
        this.pages = store.getMapState(
                new MapStateDescriptor<>(name, LongSerializer.INSTANCE, new PageSerializer<>(serializer)));
        this.serializer = serializer;
        this.budget = budget;
    }

    Page<T> load(Link<T> link) throws Exception {
        if (link.page == null) {
            link.page = requireNonNull(pages.get(link.id), "A page is missing from the join's state");
            hold(link.page);
        }
        return link.page;
    }

    void store(long id, Page<T> page) throws Exception {
        pages.put(id, page);
    }

    void delete(Link<T> link) throws Exception {
        if (link.id != Link.NEVER_STORED) {
            pages.remove(link.id);
        }
    }

    void hold(Page<T> page) throws IOException {
        for (int i = 0; i < page.size(); i++) {
            hold(page.get(i));
        }
    }

    void hold(Entry<T> entry) throws IOException {
        if (entry instanceof Row<T> row) {
            if (--untilWeighing < 0) {
                weigh(row.value);
            }
            rowsHeld++;
            budget.add(rowBytes);
        } else {
            budget.add(ENTRY_BYTES);
        }
    }

    /** Gives back the charge for so many of a page's entries. */
    void drop(Page<T> page, int entries) {
        if (page.hasLinks()) {
            budget.add(-entries * ENTRY_BYTES);
        } else {
            dropRows(entries);
        }
    }

    void dropRows(int rows) {
        rowsHeld -= rows;
        budget.add(-rows * rowBytes);
    }

    boolean isCacheFull() {
        return budget.isSpent();
    }

    /** Large rows get shorter pages, since a page is read and written whole. */
    boolean mustSplit(Page<T> page) {
        int size = page.size();
        return size > PAGE_ENTRIES || (size > 2 && size * rowBytes > PAGE_BYTES && !page.hasLinks());
    }

    /** Keeps a moving average. A row is taken to need twice its serialized size on the heap. */
    private void weigh(T value) throws IOException {
        scales.clear();
        serializer.serialize(value, scales);
        long change = ENTRY_BYTES + 2L * scales.length() - rowBytes;
        change = rowBytes == 0 ? change : change / 8;
        rowBytes += change;
        budget.add(rowsHeld * change);
        untilWeighing = WEIGH_EVERY - 1;
    }
}
