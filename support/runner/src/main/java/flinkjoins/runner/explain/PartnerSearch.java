package flinkjoins.runner.explain;

import static java.util.Objects.requireNonNull;

import flinkjoins.joins.AsOfJoin;
import flinkjoins.rows.BadInputException;
import flinkjoins.runner.rule.AsOfRule;
import flinkjoins.runner.rule.KeyTimes;
import flinkjoins.runner.rule.Reason;
import flinkjoins.runner.rule.TracedRow;
import flinkjoins.runner.source.RunSetup;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Looks through one input for the nearest partners of some rows of the other, and keeps only those. */
final class PartnerSearch {
    private static final Pattern PADDING_ZEROS = Pattern.compile("(?<![\\d.])0+(?=\\d)|(?<=\\d)\\.0++(?!\\d)");

    /** The first and last of the rows between two sought times. */
    private static final class Gap {
        ReasonCounts.@Nullable Row first;
        ReasonCounts.@Nullable Row last;
    }

    /** What is kept for one key, of the rows that took part or of those that were too late. */
    private static final class Nearest {
        final NavigableMap<Long, Gap> gaps = new TreeMap<>(Map.of(Long.MIN_VALUE, new Gap()));
        final NavigableMap<Long, TracedRow> rows = new TreeMap<>();
    }

    private final RunSetup setup;
    private final int other;
    private final Map<String, List<Nearest>> byKey = new HashMap<>();
    private final Map<String, String> similarKeys = new HashMap<>();

    PartnerSearch(RunSetup setup, int other, List<TracedRow> sought) {
        this.setup = setup;
        this.other = other;
        for (TracedRow row : sought) {
            long from = NoPartner.reach(setup.rule(), row, alone(row)).from();
            byKey.computeIfAbsent(row.key(), key -> List.of(new Nearest(), new Nearest()))
                    .forEach(nearest -> nearest.gaps.put(from, new Gap()));
            similarKeys.put(plain(row.key()), "");
        }
    }

    void see(ReasonCounts.Row row, boolean dropped) {
        List<Nearest> sameKey = byKey.get(row.key());
        if (sameKey != null) {
            Gap gap = requireNonNull(sameKey.get(dropped ? 1 : 0).gaps.floorEntry(row.time()))
                    .getValue();
            gap.first = gap.first == null || row.time() < gap.first.time() ? row : gap.first;
            gap.last = gap.last == null || row.time() >= gap.last.time() ? row : gap.last;
        }
        similarKeys.replace(plain(row.key()), "", row.key());
    }

    /** Call it once all rows have been seen. */
    NoPartner explain(TracedRow row) {
        List<Nearest> sameKey = requireNonNull(byKey.get(row.key()));
        NoPartner found =
                NoPartner.of(setup, row, alone(row), inSight(row, rows(sameKey.get(0))), rows(sameKey.get(1)));
        String similar = similarKeys.getOrDefault(plain(row.key()), "");
        if (found.reason().kind().equals(NoPartner.NO_SUCH_KEY) && !similar.isEmpty()) {
            String text = found.reason().text() + ", but one has " + BadInputException.printable(similar);
            return new NoPartner(new Reason("key differs in letter case or zeros", text), 0);
        }
        return found;
    }

    /** A version that is too old says more than a nearer one in the direction in which the join does not look. */
    private NavigableMap<Long, TracedRow> inSight(TracedRow row, NavigableMap<Long, TracedRow> rows) {
        if (!(setup.rule() instanceof AsOfRule asOf) || asOf.direction() == AsOfJoin.Direction.NEAREST) {
            return rows;
        }
        NavigableMap<Long, TracedRow> seen = asOf.direction() == AsOfJoin.Direction.BACKWARD
                ? rows.headMap(row.time(), true)
                : rows.tailMap(row.time(), true);
        return seen.isEmpty() ? rows : seen;
    }

    private NavigableMap<Long, TracedRow> rows(Nearest nearest) {
        for (Gap gap : nearest.gaps.values()) {
            if (gap.first != null && gap.last != null) {
                nearest.rows.put(gap.first.time(), gap.first.traced(setup, other));
                nearest.rows.put(gap.last.time(), gap.last.traced(setup, other));
            }
        }
        nearest.gaps.clear();
        return nearest.rows;
    }

    /** A row without a partner is in a session with none of the other input's rows, so its own time is enough. */
    private static KeyTimes alone(TracedRow row) {
        KeyTimes times = new KeyTimes();
        times.add(row);
        return times;
    }

    /** A key in lower case, without the zeros that 007 and 7.0 have. */
    static String plain(String key) {
        String lower = key.toLowerCase(Locale.ROOT);
        for (int at = lower.indexOf('0'); at >= 0; at = lower.indexOf('0', at + 1)) {
            if (at == 0 || !Character.isDigit(lower.charAt(at - 1))) {
                return PADDING_ZEROS.matcher(lower).replaceAll("");
            }
        }
        return lower;
    }
}
