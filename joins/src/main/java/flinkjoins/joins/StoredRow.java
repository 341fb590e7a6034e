package flinkjoins.joins;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A row of a {@link Run}. Its block is read only when its key or value is needed, so a row can expire unread. */
final class StoredRow<T> extends Row<T> {
    private final Run<T> run;
    private final int number;

    @Nullable
    Block block;

    StoredRow(Run<T> run, int number, long time) {
        super(run.table.codec, time);
        this.run = run;
        this.number = number;
    }

    /** The row with this number, loaded. A scan passes the block of the row before, which usually has this one too. */
    @SuppressWarnings("unchecked")
    static <T> StoredRow<T> read(Run<T> run, int number, @Nullable Block likely) {
        Block block = likely != null && likely.has(number) ? likely : Block.of(run, number);
        Row<?>[] kept = block.page().kept;
        if (kept != null && kept[number - block.first()] != null) {
            return (StoredRow<T>) kept[number - block.first()];
        }
        StoredRow<T> row = new StoredRow<>(run, number, RunFormat.time(block.page().bytes, number - block.first()));
        row.load(block);
        return row;
    }

    @Override
    void load() {
        if (block == null) {
            load(Block.of(run, number));
        }
    }

    private void load(Block from) {
        int slot = number - from.first();
        block = from;
        bytes = from.page().bytes;
        hash = RunFormat.hash(bytes, slot);
        offset = RunFormat.startOfRow(bytes, slot, from.end() - from.first());
        length = RunFormat.number(bytes, slot) - offset;
    }

    @Override
    boolean isMarked() {
        return run.marked.get(number);
    }

    @Override
    void mark() {
        if (!isMarked()) {
            run.marked.set(number);
            run.table.changed(this);
        }
    }

    @Override
    void remove() {
        run.removed.set(number);
        run.table.hasEmptyRun |= --run.held == 0;
        run.table.changed(this);
        codec.rows--;
    }

    @Override
    boolean isReadOften() {
        Pages.Page page = requireNonNull(block).page();
        boolean often = ((page.reads >>> (2 * number)) & 3) == 3;
        page.reads += often ? 0 : 1L << (2 * number);
        return often && page.isCached();
    }

    @Override
    void keep(long weight) {
        Block home = requireNonNull(block);
        Pages.Page page = home.page();
        if (page.kept == null) {
            page.kept = new Row<?>[home.end() - home.first()];
        }
        page.kept[number - home.first()] = this;
        page.keptWeight += weight;
    }

    @Override
    boolean isSameAs(Row<T> other) {
        return other instanceof StoredRow<T> that && run.equals(that.run) && number == that.number;
    }
}
