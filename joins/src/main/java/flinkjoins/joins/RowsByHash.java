package flinkjoins.joins;

import org.jspecify.annotations.Nullable;

/**
 * A buffer's lists of rows by key hash. Most questions are about keys that are not there, and an open-addressing table
 * answers those with one read of memory, where a {@code HashMap} needs several.
 */
final class RowsByHash<T> {
    private int[] hashes = new int[4];
    private RowList<?>[] lists = new RowList<?>[4];
    private int size;

    @SuppressWarnings("unchecked")
    @Nullable
    RowList<T> get(int hash) {
        return (RowList<T>) lists[slotOf(hash)];
    }

    RowList<T> getOrAdd(int hash) {
        RowList<T> list = get(hash);
        if (list == null) {
            list = new RowList<>();
            put(hash, list);
            if (++size > lists.length / 2) {
                resize(2 * lists.length);
            }
        }
        return list;
    }

    void remove(int hash) {
        int slot = slotOf(hash);
        lists[slot] = null;
        // The lists after it may have been pushed past this slot, and must be found still.
        for (slot = next(slot); lists[slot] != null; slot = next(slot)) {
            RowList<?> list = lists[slot];
            lists[slot] = null;
            put(hashes[slot], list);
        }
        if (--size < lists.length / 16 && lists.length > 64) {
            resize(lists.length / 4);
        }
    }

    private void put(int hash, RowList<?> list) {
        int slot = slotOf(hash);
        hashes[slot] = hash;
        lists[slot] = list;
    }

    private void resize(int slots) {
        int[] oldHashes = hashes;
        RowList<?>[] oldLists = lists;
        hashes = new int[slots];
        lists = new RowList<?>[slots];
        for (int i = 0; i < oldLists.length; i++) {
            if (oldLists[i] != null) {
                put(oldHashes[i], oldLists[i]);
            }
        }
    }

    private int slotOf(int hash) {
        int slot = (hash * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(lists.length - 1);
        while (lists[slot] != null && hashes[slot] != hash) {
            slot = next(slot);
        }
        return slot;
    }

    private int next(int slot) {
        return (slot + 1) & (lists.length - 1);
    }
}
