package flinkjoins.runner.rule;

import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** When the rows of one key happened, late rows aside. Sessions and versions depend on it. */
public final class KeyTimes {
    private final NavigableSet<Long> all = new TreeSet<>();
    private final NavigableMap<Long, Integer> right = new TreeMap<>();
    private @Nullable Span lastRun;

    public void add(TracedRow row) {
        all.add(row.time());
        if (row.input() == 1) {
            right.merge(row.time(), 1, Integer::sum);
        }
        lastRun = null;
    }

    long untilNextRight(long time) {
        Long next = right.higherKey(time);
        return next == null ? JoinRule.FOR_EVER : next - time;
    }

    long sincePreviousRight(long time) {
        Long previous = right.lowerKey(time);
        return previous == null ? JoinRule.FOR_EVER : time - previous;
    }

    boolean hasSeveralRight(long time) {
        return right.getOrDefault(time, 0) > 1;
    }

    /** The first and last of the times that are linked to {@code time} by pauses of at most {@code gap}. */
    Span run(long time, long gap) {
        if (lastRun == null || !lastRun.contains(time)) {
            lastRun = new Span(
                    end(time, gap, all.headSet(time, false).descendingSet()), end(time, gap, all.tailSet(time, false)));
        }
        return lastRun;
    }

    private static long end(long start, long gap, Iterable<Long> outwards) {
        long end = start;
        for (long time : outwards) {
            if (Math.abs(time - end) > gap) {
                break;
            }
            end = time;
        }
        return end;
    }
}
