package flinkjoins.runner.explain;

import static java.util.Objects.requireNonNull;

import flinkjoins.rows.BadInputException;
import flinkjoins.runner.explain.ReasonCounts.Row;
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

/** Looks through one file for the nearest partners of some rows of the other, and keeps only those. */
final class PartnerSearch {
    private static final Pattern PADDING_ZEROS = Pattern.compile("(?<![\\d.])0+(?=\\d)|(?<=\\d)\\.0++(?!\\d)");

    private record Ends(Row first, Row last) {
        Ends with(Ends next) {
            return new Ends(
                    next.first.time() < first.time() ? next.first : first,
                    next.last.time() >= last.time() ? next.last : last);
        }
    }

    private final RunSetup setup;
    private final int input;
    private final Partners partners;
    private final Map<String, String> similarKeys = new HashMap<>();

    /** For each key, time is cut where a sought row's reach starts. A piece keeps its ends, apart for late rows. */
    private final Map<String, NavigableMap<Long, Map<Boolean, Ends>>> pieces = new HashMap<>();

    PartnerSearch(RunSetup setup, int input, List<TracedRow> sought) {
        this.setup = setup;
        this.input = input;
        this.partners = new Partners(setup);
        for (TracedRow row : sought) {
            pieces.computeIfAbsent(row.key(), key -> new TreeMap<>(Map.of(Long.MIN_VALUE, new HashMap<>())))
                    .put(setup.rule().reach(row, alone(row)).getFirst().from(), new HashMap<>());
            similarKeys.put(plain(row.key()), "");
        }
    }

    void see(Row row, boolean dropped) {
        NavigableMap<Long, Map<Boolean, Ends>> ofKey = pieces.get(row.key());
        if (ofKey != null) {
            requireNonNull(ofKey.floorEntry(row.time())).getValue().merge(dropped, new Ends(row, row), Ends::with);
        }
        similarKeys.replace(plain(row.key()), "", row.key());
    }

    /** Call it once all rows have been seen. */
    Reason explain(TracedRow row) {
        NavigableMap<Long, Map<Boolean, Ends>> ofKey = requireNonNull(pieces.get(row.key()));
        while (!ofKey.isEmpty()) {
            ofKey.pollFirstEntry().getValue().forEach((dropped, ends) -> {
                for (Row end : List.of(ends.first, ends.last)) {
                    partners.of(input, row.key(), dropped).put(end.time(), end.traced(setup, input));
                }
            });
        }
        Reason found = partners.whyNone(row, alone(row));
        String similar = BadInputException.printable(similarKeys.getOrDefault(plain(row.key()), ""));
        return found.kind().equals(Partners.NO_SUCH_KEY) && !similar.isEmpty()
                ? new Reason("key differs in letter case or zeros", found.text() + ", but one has " + similar)
                : found;
    }

    /** A row without a partner is in a session with none of the other input's rows, so its own time is enough. */
    private static KeyTimes alone(TracedRow row) {
        KeyTimes times = new KeyTimes();
        times.add(row);
        return times;
    }

    /** A key in lower case, without the zeros that 007 and 7.0 have. The pattern is slow, and most keys need none. */
    private static String plain(String key) {
        String lower = key.toLowerCase(Locale.ROOT);
        for (int at = lower.indexOf('0'); at >= 0; at = lower.indexOf('0', at + 1)) {
            if (at == 0 || !Character.isDigit(lower.charAt(at - 1))) {
                return PADDING_ZEROS.matcher(lower).replaceAll("");
            }
        }
        return lower;
    }
}
