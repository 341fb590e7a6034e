package flinkjoins.joins;

import org.jspecify.annotations.Nullable;

/** A page of a run that has the rows with the numbers from {@code first} up to {@code end}. */
record Block(Pages.Page page, int first, int end) {

    static Block of(Run<?> run, int row) {
        byte[] index = run.page(RunFormat.INDEX).bytes;
        return read(run, index, RunFormat.blockOf(index, row));
    }

    /** The block with the first row that comes after this hash and time, if there is such a row. */
    static @Nullable Block after(Run<?> run, int hash, long time) {
        byte[] index = run.page(RunFormat.INDEX).bytes;
        int block = RunFormat.slotAfter(index, run.blocks, hash, time);
        return block == run.blocks ? null : read(run, index, block);
    }

    private static Block read(Run<?> run, byte[] index, int block) {
        return new Block(
                run.page(RunFormat.blockPage(run.size, block)),
                RunFormat.firstRowOf(index, block),
                RunFormat.firstRowOf(index, block + 1));
    }

    boolean has(int row) {
        return first <= row && row < end;
    }

    int rowAfter(int hash, long time) {
        return first + RunFormat.slotAfter(page.bytes, end - first, hash, time);
    }

    /**
     * Whether a row has this hash and a time in the range. Of a row in another block it tells only whether that is
     * possible, going by the nearest row here.
     */
    boolean mayBe(int row, int hash, long after, long upTo) {
        int slot = Math.max(first, Math.min(row, end - 1)) - first;
        int found = RunFormat.hash(page.bytes, slot);
        long time = RunFormat.time(page.bytes, slot);
        boolean isBefore = found < hash || (found == hash && time <= after);
        boolean isBeyond = found > hash || (found == hash && time > upTo);
        return !(isBefore && row < end) && !(isBeyond && row >= first);
    }
}
