package flinkjoins.joins;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's runs, oldest first. Those that can have rows in a range of time are found without looking at them all. */
final class RunList<T> {
    private final List<Run<T>> runs = new ArrayList<>();

    /** For each run, the last time in it or an older one, and the first time in it or a newer one. Both ascend. */
    private long[] lastUpTo = {};

    private long[] firstFrom = {};

    int size() {
        return runs.size();
    }

    Run<T> get(int index) {
        return runs.get(index);
    }

    /** Deletes some runs, and puts a new one in their place if there is one. */
    void replace(int from, int end, @Nullable Run<T> run) {
        runs.subList(from, end).forEach(Run::delete);
        runs.subList(from, end).clear();
        if (run != null) {
            runs.add(from, run);
        }
        int size = runs.size();
        lastUpTo = new long[size];
        firstFrom = new long[size];
        for (int i = 0, j = size - 1; i < size; i++, j--) {
            lastUpTo[i] = Math.max(runs.get(i).lastTime, i == 0 ? Long.MIN_VALUE : lastUpTo[i - 1]);
            firstFrom[j] = Math.min(runs.get(j).firstTime, i == 0 ? Long.MAX_VALUE : firstFrom[j + 1]);
        }
    }

    int firstWithRowsAfter(long time) {
        return countUpTo(lastUpTo, time);
    }

    int endOfRowsUpTo(long time) {
        return countUpTo(firstFrom, time);
    }

    private static int countUpTo(long[] ascending, long time) {
        int low = 0;
        int high = ascending.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ascending[middle] <= time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** See {@link Segment#earliest}. */
    @Nullable
    Row<T> earliest(boolean unmarked) {
        Row<T> earliest = null;
        for (int i = 0; i < firstFrom.length && (earliest == null || firstFrom[i] < earliest.time); i++) {
            if (earliest == null || runs.get(i).hasRowBefore(earliest.time, unmarked)) {
                earliest = runs.get(i).earliest(unmarked);
            }
        }
        return earliest;
    }
}
