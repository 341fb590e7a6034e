package flinkjoins.files;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** How many keys a file has, and which is the busiest. Past {@value #MOST} keys both are estimates, in fixed memory. */
final class KeyCounts {
    private static final int MOST = 50_000;

    private final Map<String, long[]> counts = new HashMap<>();
    private final Set<Long> sample = new HashSet<>();
    private int halvings;
    private long missed;

    void add(String key) {
        long[] count = counts.get(key);
        if (count != null) {
            count[0]++;
            return;
        }
        counts.put(key, new long[] {1});
        long hash = hash(key);
        if (Long.numberOfLeadingZeros(hash) >= halvings) {
            sample.add(hash);
        }
        if (sample.size() > MOST) {
            // Keeps the keys whose hashes are in the lower half, then quarter, and so on.
            halvings++;
            sample.removeIf(kept -> Long.numberOfLeadingZeros(kept) < halvings);
        }
        if (counts.size() > MOST) {
            // Misra and Gries: taking one row from each key forgets the rare keys, and hardly changes the busy ones.
            missed++;
            counts.values().removeIf(rows -> --rows[0] == 0);
        }
    }

    boolean isExact() {
        return missed == 0;
    }

    long distinct() {
        return (long) sample.size() << halvings;
    }

    /** The key with the most rows, and a count that is too low by at most {@link #missed}. */
    Map.Entry<String, Long> busiest() {
        return counts.entrySet().stream()
                .map(entry -> Map.entry(entry.getKey(), entry.getValue()[0]))
                .max(Map.Entry.<String, Long>comparingByValue()
                        .thenComparing(Map.Entry.comparingByKey(Comparator.reverseOrder())))
                .orElse(Map.entry("", 0L));
    }

    long missed() {
        return missed;
    }

    private static long hash(String key) {
        long hash = 0;
        for (int i = 0; i < key.length(); i++) {
            hash = (hash + key.charAt(i)) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 32;
        }
        return hash * 0x9E3779B97F4A7C15L;
    }
}
