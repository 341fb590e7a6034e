package flinkjoins.runner.explain;

import flinkjoins.joins.JoinType;
import flinkjoins.rows.BadInputException;
import flinkjoins.runner.rule.JoinRule;
import flinkjoins.runner.rule.KeyTimes;
import flinkjoins.runner.rule.Reason;
import flinkjoins.runner.rule.Span;
import flinkjoins.runner.rule.TracedRow;
import flinkjoins.runner.source.RunSetup;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Why a row that took part in the join has no partner.
 *
 * @param miss how far the nearest partner lies after the row's reach, or if negative before it; 0 if that is not the cause
 */
record NoPartner(Reason reason, long miss) {
    static final String NO_SUCH_KEY = "no such key";

    /** From the first to the last time at which a partner could lie. */
    static Span reach(JoinRule rule, TracedRow row, KeyTimes times) {
        List<Span> reach = rule.reach(row, times);
        return new Span(reach.get(0).from(), reach.get(reach.size() - 1).to());
    }

    /** Takes the other input's rows of the same key by their times: those that took part, and those that were too late. */
    static NoPartner of(
            RunSetup setup,
            TracedRow row,
            KeyTimes times,
            NavigableMap<Long, TracedRow> others,
            NavigableMap<Long, TracedRow> dropped) {
        if (TracedRow.isEmptyKey(row.key())) {
            return new NoPartner(new Reason("empty key", "its key has an empty part, which matches nothing"), 0);
        }
        Span reach = reach(setup.rule(), row, times);
        Map.Entry<Long, TracedRow> missed = dropped.ceilingEntry(reach.from());
        if (missed != null && missed.getKey() <= reach.to()) {
            return new NoPartner(
                    new Reason(
                            "partner was late",
                            "its partner, " + missed.getValue().label() + ", was late"),
                    0);
        }
        TracedRow nearest = Stream.of(others, dropped)
                .flatMap(rows -> Stream.of(rows.lowerEntry(reach.from()), rows.ceilingEntry(reach.from())))
                .filter(Objects::nonNull)
                .map(Map.Entry::getValue)
                .min(Comparator.comparingLong(
                        other -> Math.max(reach.from() - other.time(), other.time() - reach.to())))
                .orElse(null);
        if (nearest == null) {
            String text = "no " + setup.input(row.isLeft() ? 1 : 0).noun() + " has the key "
                    + BadInputException.printable(row.key()) + (setup.isAllFiles() ? "" : " so far");
            return new NoPartner(new Reason(NO_SUCH_KEY, text), 0);
        } else if (reach.contains(nearest.time())
                && setup.type() == JoinType.ANTI
                && setup.rule().reach(row, times).size() > 1) {
            return new NoPartner(
                    new Reason("alone in some windows", nearest.label() + " is in only some of its windows"), 0);
        } else if (reach.contains(nearest.time())) {
            return new NoPartner(setup.rule().whyPassedOver(row, nearest, times), 0);
        }
        return new NoPartner(
                setup.rule().whyApart(row, nearest, times),
                nearest.time() - (nearest.time() < reach.from() ? reach.from() : reach.to()));
    }
}
