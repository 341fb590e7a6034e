package flinkjoins.common.explain;

import flinkjoins.common.feed.Focus;
import flinkjoins.common.feed.Plan;
import flinkjoins.common.feed.Report;
import flinkjoins.common.rule.KeyTimes;
import flinkjoins.common.rule.Mark;
import flinkjoins.common.rule.Rule;
import flinkjoins.common.rule.Side;
import flinkjoins.common.rule.Span;
import flinkjoins.rows.BadInputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What happened to the rows in focus, and why. Which of them matched is read from the results of the Flink job. */
public final class Trace {
    public static final int MOST_RESULTS = 100_000;

    /** How a row fared. */
    enum Fate {
        MATCHED("matched"),
        ALONE("no partner"),
        LATE("late"),
        WAITING("still waiting");

        final String legend;

        Fate(String legend) {
            this.legend = legend;
        }
    }

    /** One key's rows. */
    private static final class Peers {
        final KeyTimes times = new KeyTimes();
        final NavigableMap<Long, Mark> left = new TreeMap<>();
        final NavigableMap<Long, Mark> right = new TreeMap<>();
        final NavigableMap<Long, Mark> lateLeft = new TreeMap<>();
        final NavigableMap<Long, Mark> lateRight = new TreeMap<>();

        NavigableMap<Long, Mark> of(Side side, boolean late) {
            return side == Side.LEFT ? (late ? lateLeft : left) : (late ? lateRight : right);
        }
    }

    final Plan<?, ?> plan;
    final Focus focus;
    final Clock clock;
    final List<Report.Arrived> rows = new ArrayList<>();
    final List<Report.Result> results = new ArrayList<>();
    private final Map<String, Peers> byKey = new HashMap<>();
    private final Set<Mark> matched = new HashSet<>();
    private long settled = Long.MIN_VALUE;

    public Trace(Plan<?, ?> plan, Focus focus, Clock clock) {
        this.plan = plan;
        this.focus = focus;
        this.clock = clock;
    }

    public void add(Report report) {
        if (report instanceof Report.Arrived arrived) {
            add(arrived);
        } else if (report instanceof Report.Result result) {
            results.add(result);
            if (result.left() != null && result.right() != null) {
                matched.add(result.left());
                matched.add(result.right());
            }
        } else if (report instanceof Report.Settled watermark) {
            settled = watermark.watermark();
        }
    }

    private void add(Report.Arrived arrived) {
        Mark row = arrived.row();
        if (!focus.hasKey(row.key())
                || (plan.isAllFiles() && !plan.keysInFocus().contains(row.key()))) {
            return;
        }
        NavigableMap<Long, Mark> alike = peers(row).of(row.side(), arrived.late());
        alike.put(row.time(), row);
        if (!arrived.late()) {
            peers(row).times.add(row);
        }
        // Outside the time range, only the nearest row can be part of a reason.
        if (focus.contains(row)) {
            rows.add(arrived);
        } else if (row.time() < focus.from()) {
            alike.headMap(alike.lowerKey(focus.from()), false).clear();
        } else {
            alike.tailMap(alike.higherKey(focus.to()), false).clear();
        }
    }

    public int rowCount() {
        return rows.size();
    }

    public int resultCount() {
        return results.size();
    }

    List<Span> reach(Mark row) {
        return plan.rule().reach(row, peers(row).times);
    }

    long deadline(Mark row) {
        return plan.rule().deadline(row, peers(row).times);
    }

    Fate fate(Report.Arrived arrived) {
        if (arrived.late()) {
            return Fate.LATE;
        } else if (matched.contains(arrived.row())) {
            return Fate.MATCHED;
        }
        return deadline(arrived.row()) <= settled ? Fate.ALONE : Fate.WAITING;
    }

    /** Why a row has no partner; empty if it has one. */
    String reason(Report.Arrived arrived) {
        return switch (fate(arrived)) {
            case MATCHED -> "";
            case LATE -> clock.whyLate(arrived, plan);
            case ALONE -> whyAlone(arrived.row());
            case WAITING ->
                "the join's watermark "
                        + (settled == Long.MIN_VALUE ? "has not moved at all" : "is still at " + clock.format(settled));
        };
    }

    private String whyAlone(Mark row) {
        Side other = row.side().other();
        List<Span> reach = reach(row);
        long from = reach.get(0).from();
        long to = reach.get(reach.size() - 1).to();
        NavigableMap<Long, Mark> late = peers(row).of(other, true);
        Map.Entry<Long, Mark> missed = late.ceilingEntry(from);
        if (missed != null && missed.getKey() <= to) {
            return "its partner, " + missed.getValue().label() + ", was late";
        }
        Mark nearest = Stream.of(peers(row).of(other, false), late)
                .flatMap(partners -> Stream.of(partners.lowerEntry(from), partners.ceilingEntry(from)))
                .filter(Objects::nonNull)
                .map(Map.Entry::getValue)
                .min(Comparator.comparingLong(partner -> Math.max(from - partner.time(), partner.time() - to)))
                .orElse(null);
        if (nearest == null) {
            return "no " + plan.kind(other).noun() + " has the key " + BadInputException.printable(row.key())
                    + (plan.isAllFiles() ? "" : " so far");
        }
        boolean mayBeReplaced = plan.rule().shape() == Rule.Shape.VERSIONS && row.side() == Side.RIGHT;
        if (new Span(from, to).contains(nearest.time()) && !mayBeReplaced) {
            return nearest.label() + " was within reach, but the job gave no result for the two";
        }
        return plan.rule().whyApart(row, nearest, peers(row).times);
    }

    private Peers peers(Mark row) {
        return byKey.computeIfAbsent(row.key(), key -> new Peers());
    }
}
