package flinkjoins.reference;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every join of the course by brute force, on lists. It shares no code with Flink or with the joins that it checks.
 *
 * @param left the left rows, in arrival order
 * @param right the right rows, in arrival order
 * @param keepLeft whether a left row without a partner comes out alone
 * @param keepRight whether a right row without a partner comes out alone
 */
public record Reference<L, R>(List<Stamped<L>> left, List<Stamped<R>> right, boolean keepLeft, boolean keepRight) {

    /** A row with the key and the time that it is joined by. */
    public record Stamped<T>(Object key, long time, T row) {}

    /** One result; an outer join leaves a side null. */
    public record Pair<L, R>(@Nullable L left, @Nullable R right) {}

    /** Pairs with {@code lower <= right - left <= upper}. */
    public List<Pair<L, R>> interval(long lower, long upper) {
        return where((l, r) -> lower <= r.time() - l.time() && r.time() - l.time() <= upper);
    }

    /** Where an as-of join looks. */
    public enum Direction {
        BACKWARD,
        FORWARD,
        NEAREST
    }

    /** Each left row with the newest right row at or before it, unless that is more than {@code maxAge} old. */
    public List<Pair<L, R>> asOf(long maxAge) {
        return asOf(Direction.BACKWARD, false, maxAge, row -> false);
    }

    /** Each left row with the version that it meets, unless that is too far away or a delete. */
    public List<Pair<L, R>> asOf(Direction direction, boolean strict, long maxAge, Predicate<R> isDelete) {
        List<Pair<L, R>> pairs = new ArrayList<>();
        for (Stamped<L> l : left) {
            Stamped<R> before = null;
            Stamped<R> after = null;
            for (Stamped<R> r : right) {
                if (!r.key().equals(l.key()) || (strict && r.time() == l.time())) {
                    continue;
                }
                before = r.time() <= l.time() && (before == null || r.time() >= before.time()) ? r : before;
                after = r.time() >= l.time() && (after == null || r.time() < after.time()) ? r : after;
            }
            boolean afterIsNearer =
                    before == null || (after != null && after.time() - l.time() < l.time() - before.time());
            Stamped<R> met = direction == Direction.FORWARD || (direction == Direction.NEAREST && afterIsNearer)
                    ? after
                    : before;
            if (met != null && Math.abs(l.time() - met.time()) <= maxAge && !isDelete.test(met.row())) {
                pairs.add(new Pair<>(l.row(), met.row()));
            } else if (keepLeft) {
                pairs.add(new Pair<>(l.row(), null));
            }
        }
        return pairs;
    }

    /** Left rows choose in order of time; each takes the earliest free right row that is in bounds and fits. */
    public List<Pair<L, R>> match(long lower, long upper, BiPredicate<L, R> fits) {
        List<Pair<L, R>> pairs = new ArrayList<>();
        List<Stamped<R>> free = new ArrayList<>(byTime(right));
        for (Stamped<L> l : byTime(left)) {
            Optional<Stamped<R>> taken = free.stream()
                    .filter(r -> r.key().equals(l.key()) && fits.test(l.row(), r.row()))
                    .filter(r -> lower <= r.time() - l.time() && r.time() - l.time() <= upper)
                    .findFirst();
            taken.ifPresent(free::remove);
            if (taken.isPresent() || keepLeft) {
                pairs.add(new Pair<>(l.row(), taken.map(Stamped::row).orElse(null)));
            }
        }
        if (keepRight) {
            free.forEach(r -> pairs.add(new Pair<>(null, r.row())));
        }
        return pairs;
    }

    private static <T> List<Stamped<T>> byTime(List<Stamped<T>> rows) {
        return rows.stream().sorted(Comparator.comparingLong(Stamped::time)).toList();
    }

    /** A semi join, from the results of any other type: each left row that is in a pair, alone. */
    public List<Pair<L, R>> semi(List<Pair<L, R>> results) {
        return leftRows(results, true);
    }

    /** An anti join, from the results of any other type: each left row that is in no pair. */
    public List<Pair<L, R>> anti(List<Pair<L, R>> results) {
        return leftRows(results, false);
    }

    private List<Pair<L, R>> leftRows(List<Pair<L, R>> results, boolean paired) {
        // Two rows may be equal and still fare differently.
        Set<L> inPairs = Collections.newSetFromMap(new IdentityHashMap<>());
        results.stream().filter(pair -> pair.right() != null).forEach(pair -> inPairs.add(pair.left()));
        return left.stream()
                .filter(l -> inPairs.contains(l.row()) == paired)
                .map(l -> new Pair<L, R>(l.row(), null))
                .toList();
    }

    /** Joins within each window of {@code size} that starts at a multiple of {@code slide}. */
    public List<Pair<L, R>> windows(long size, long slide) {
        TreeSet<Long> starts = new TreeSet<>();
        all().forEach(row -> {
            for (long start = Math.floorDiv(row.time(), slide) * slide; start + size > row.time(); start -= slide) {
                starts.add(start);
            }
        });
        return starts.stream()
                .flatMap(start -> within(row -> start <= row.time() && row.time() < start + size))
                .toList();
    }

    /** Joins within each run of one key's rows that has no pause longer than {@code gap}. */
    public List<Pair<L, R>> sessions(long gap) {
        List<Pair<L, R>> pairs = new ArrayList<>();
        for (Object key : all().map(Stamped::key).distinct().toList()) {
            TreeSet<Long> times = new TreeSet<>();
            all().filter(row -> row.key().equals(key)).forEach(row -> times.add(row.time()));
            long start = times.first();
            for (long time : times) {
                Long next = times.higher(time);
                if (next == null || next - time > gap) {
                    long from = start;
                    within(row -> row.key().equals(key) && from <= row.time() && row.time() <= time)
                            .forEach(pairs::add);
                    start = next == null ? time : next;
                }
            }
        }
        return pairs;
    }

    private Stream<Stamped<?>> all() {
        return Stream.concat(left.stream(), right.stream());
    }

    private Stream<Pair<L, R>> within(Predicate<Stamped<?>> inside) {
        List<Stamped<L>> lefts = left.stream().filter(inside).toList();
        List<Stamped<R>> rights = right.stream().filter(inside).toList();
        return new Reference<>(lefts, rights, keepLeft, keepRight).where((l, r) -> true).stream();
    }

    /** Pairs of one key that meet the condition. */
    public List<Pair<L, R>> where(BiPredicate<Stamped<L>, Stamped<R>> condition) {
        List<Pair<L, R>> pairs = new ArrayList<>();
        boolean[] rightMatched = new boolean[right.size()];
        for (Stamped<L> l : left) {
            int before = pairs.size();
            for (int i = 0; i < right.size(); i++) {
                Stamped<R> r = right.get(i);
                if (l.key().equals(r.key()) && condition.test(l, r)) {
                    pairs.add(new Pair<>(l.row(), r.row()));
                    rightMatched[i] = true;
                }
            }
            if (keepLeft && pairs.size() == before) {
                pairs.add(new Pair<>(l.row(), null));
            }
        }
        for (int i = 0; i < right.size(); i++) {
            if (keepRight && !rightMatched[i]) {
                pairs.add(new Pair<>(null, right.get(i).row()));
            }
        }
        return pairs;
    }
}
