package flinkjoins.joins;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A row that has just arrived, or a row of a {@link Buffer}. Several of these objects may stand for one row. */
final class BufferedRow<T> extends Row<T> {
    /** Null until the row is added. */
    @Nullable
    LogPage<T> page;

    int slot;

    /** What the key and the value weigh, in a row that came as objects or is kept. */
    long weight;

    private boolean marked;

    BufferedRow(RowCodec<T> codec, Object key, long time, T value, long weight) {
        super(codec, time);
        this.key = key;
        this.hash = key.hashCode();
        this.value = value;
        this.weight = weight;
    }

    /** A row whose bytes begin at an offset of a page. They are read only when they are needed. */
    BufferedRow(LogPage<T> page, int slot, int offset, long time) {
        super(page.table.codec, time);
        this.page = page;
        this.slot = slot;
        this.offset = offset;
    }

    @Override
    void load() {
        if (key == null && bytes == null) {
            requireNonNull(page).load(this);
        }
    }

    @Override
    boolean isMarked() {
        return marked || (page != null && page.isMarked(slot));
    }

    @Override
    void mark() {
        if (!marked) {
            marked = true;
            if (page != null) {
                page.mark(this);
            }
        }
    }

    @Override
    void remove() {
        Table<T> table = requireNonNull(page).table;
        table.buffer.remove(page, slot);
        table.changed(this);
    }

    @Override
    boolean isReadOften() {
        return page != null && page.table.buffer.isReadOften() && page.holds(slot) && page.kept(slot) == null;
    }

    @Override
    void keep(long weight) {
        this.weight = weight;
        // A page that is still open will move to a shorter array.
        bytes = null;
        requireNonNull(page).keep(this);
    }

    @Override
    boolean isSameAs(Row<T> other) {
        return other instanceof BufferedRow<T> that && requireNonNull(page).equals(that.page) && slot == that.slot;
    }
}
