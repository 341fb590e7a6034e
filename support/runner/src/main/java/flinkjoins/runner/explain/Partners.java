package flinkjoins.runner.explain;

import static flinkjoins.rows.BadInputException.printable;

import flinkjoins.joins.JoinType;
import flinkjoins.runner.rule.JoinRule;
import flinkjoins.runner.rule.KeyTimes;
import flinkjoins.runner.rule.Reason;
import flinkjoins.runner.rule.Span;
import flinkjoins.runner.rule.TracedRow;
import flinkjoins.runner.source.RunSetup;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The rows that might have been partners, and from them the reason why a row has none. */
final class Partners {
    static final String NO_SUCH_KEY = "no such key";

    private record Group(int input, String key, boolean dropped) {}

    private final RunSetup setup;
    private final Map<Group, NavigableMap<Long, TracedRow>> groups = new HashMap<>();

    Partners(RunSetup setup) {
        this.setup = setup;
    }

    /** An input's rows of one key by their times: those that took part, or those that were too late. */
    NavigableMap<Long, TracedRow> of(int input, String key, boolean dropped) {
        return groups.computeIfAbsent(new Group(input, key, dropped), absent -> new TreeMap<>());
    }

    Reason whyNone(TracedRow row, KeyTimes times) {
        JoinRule rule = setup.rule();
        int other = row.isLeft() ? 1 : 0;
        List<Span> spans = rule.reach(row, times);
        Span reach = new Span(spans.getFirst().from(), spans.getLast().to());
        Map.Entry<Long, TracedRow> late = of(other, row.key(), true).ceilingEntry(reach.from());
        TracedRow nearest = Stream.of(of(other, row.key(), false), of(other, row.key(), true))
                .flatMap(rows -> Stream.of(rows.lowerEntry(reach.from()), rows.ceilingEntry(reach.from())))
                .filter(Objects::nonNull)
                .map(Map.Entry::getValue)
                .min(Comparator.comparing((TracedRow each) -> !rule.looksTowards(row, each))
                        .thenComparingLong(each -> Math.max(reach.from() - each.time(), each.time() - reach.to())))
                .orElse(null);
        if (TracedRow.isEmptyKey(row.key())) {
            return new Reason("empty key", "its key has an empty part, which matches nothing");
        } else if (late != null && reach.contains(late.getKey())) {
            return new Reason(
                    "partner was late", "its partner, " + late.getValue().label() + ", was late");
        } else if (nearest == null) {
            String text = "no " + setup.input(other).noun() + " has the key " + printable(row.key());
            return new Reason(NO_SUCH_KEY, text + (setup.isAllFiles() ? "" : " so far"));
        } else if (reach.contains(nearest.time())) {
            return setup.type() == JoinType.ANTI && spans.size() > 1
                    ? new Reason("alone in some windows", nearest.label() + " is in only some of its windows")
                    : rule.whyPassedOver(row, nearest, times);
        }
        Reason apart = rule.whyApart(row, nearest);
        long edge = nearest.time() < reach.from() ? reach.from() : reach.to();
        return new Reason(apart.kind(), apart.text(), nearest.time() - edge);
    }
}
