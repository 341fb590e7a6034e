package flinkjoins.runner.explain;

import flinkjoins.joins.JoinType;
import flinkjoins.runner.rule.JoinRule;
import flinkjoins.runner.rule.KeyTimes;
import flinkjoins.runner.rule.Reason;
import flinkjoins.runner.rule.Span;
import flinkjoins.runner.rule.TracedRow;
import flinkjoins.runner.source.Focus;
import flinkjoins.runner.source.Report;
import flinkjoins.runner.source.RunSetup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What happened to the rows in focus, and why. Which of them matched is read from the results of the Flink job. */
final class Trace {
    static final int MOST_RESULTS = 100_000;

    /** How a row fared. */
    enum Fate {
        MATCHED("matched"),
        ALONE("no partner"),
        LATE("late"),
        WAITING("still waiting"),
        UNUSED("in no result"),
        UNKNOWN("not known");

        final String legend;

        Fate(String legend) {
            this.legend = legend;
        }
    }

    final RunSetup setup;
    final JoinRule rule;
    final Focus focus;
    final TimeFormat times;
    final int inputs;
    final List<Report.Arrived> rows = new ArrayList<>();
    final List<Report.Result> results = new ArrayList<>();
    private final boolean resultsNameTheirRows;
    private final boolean allFiles;
    private final Partners candidates;
    private final Map<String, KeyTimes> keyTimes = new HashMap<>();
    private final Map<TracedRow, Set<TracedRow>> arrivals = new HashMap<>();
    private final Map<TracedRow, Set<TracedRow>> shown = new HashMap<>();
    private long settled = Long.MIN_VALUE;
    private boolean hasStrangeRows;
    private boolean hasStrangePairs;

    Trace(RunSetup setup, Focus focus, boolean resultsNameTheirRows) {
        this.setup = setup;
        this.rule = setup.rule();
        this.focus = focus;
        this.times = new TimeFormat(setup);
        this.resultsNameTheirRows = resultsNameTheirRows;
        this.allFiles = setup.isAllFiles();
        this.inputs = setup.streams().size();
        this.candidates = new Partners(setup);
    }

    void add(Report report) {
        switch (report) {
            case Report.Arrived arrived -> add(arrived);
            case Report.Result result -> {
                results.add(result);
                if (result.isPair() || setup.showsLeftRowsOnly()) {
                    result.tracedRows().forEach(row -> file(shown, slot(row), row));
                }
            }
            case Report.Settled(long watermark) -> settled = watermark;
            default -> {}
        }
    }

    private void add(Report.Arrived arrived) {
        TracedRow row = arrived.row();
        if (!focus.hasKey(row.key()) || (allFiles && !setup.keysInFocus().contains(row.key()))) {
            return;
        }
        NavigableMap<Long, TracedRow> alike = candidates.of(row.input(), row.key(), isDropped(arrived));
        alike.put(row.time(), row);
        if (!isDropped(arrived)) {
            timesOf(row).add(row);
        }
        // Outside the time range, only the nearest row can be part of a reason.
        if (focus.contains(row)) {
            rows.add(arrived);
            file(arrivals, slot(row), row);
        } else if (row.time() < focus.from()) {
            alike.headMap(alike.lowerKey(focus.from()), false).clear();
        } else {
            alike.tailMap(alike.higherKey(focus.to()), false).clear();
        }
    }

    /** Holds a result against the rows and the rule, once its rows should have arrived. */
    void verify(Report.Result result) {
        List<TracedRow> held = result.tracedRows();
        hasStrangeRows |= held.stream().anyMatch(row -> focus.contains(row) && !arrivals.containsKey(slot(row)));
        if (held.size() == 2 && held.stream().allMatch(focus::contains) && rule.isKnown()) {
            boolean inReach = reach(held.get(0)).stream()
                    .anyMatch(span -> span.contains(held.get(1).time()));
            hasStrangePairs |= !inReach || !held.get(0).key().equals(held.get(1).key());
        }
    }

    /** What this explanation cannot know; empty if it has no such gap. */
    String doubt() {
        if (!knowsPairs()) {
            return "which rows were paired is not known, as the results do not hold the input rows with their keys and times";
        } else if (!rule.isKnown()) {
            return "no reasons are given, as the job is not one window, interval, match or as-of join";
        }
        return hasStrangePairs
                ? "no reasons are given, as the job pairs rows by other keys or times than the lesson's"
                : "";
    }

    private boolean knowsPairs() {
        return resultsNameTheirRows && !hasStrangeRows;
    }

    boolean isDropped(Report.Arrived arrived) {
        return arrived.late() && rule.dropsLateRows(arrived.row().input());
    }

    /** The rows that a result's row stands for: itself or, if the job has changed it, those with its key and time. */
    Set<TracedRow> originals(TracedRow inResult) {
        Set<TracedRow> alike = arrivals.getOrDefault(slot(inResult), Set.of());
        return alike.contains(inResult) ? Set.of(inResult) : alike;
    }

    List<Span> reach(TracedRow row) {
        return rule.reach(row, timesOf(row));
    }

    /** As much of a row's reach as a picture shows. */
    List<Span> shaded(Report.Arrived arrived) {
        return rule.isShaded(arrived.row()) && !isDropped(arrived) && !hasStrangePairs
                ? reach(arrived.row())
                : List.of();
    }

    long deadline(TracedRow row) {
        return rule.deadline(row, timesOf(row));
    }

    Fate fate(Report.Arrived arrived) {
        TracedRow row = arrived.row();
        if (isDropped(arrived)) {
            return Fate.LATE;
        } else if (!knowsPairs() || (setup.showsLeftRowsOnly() && !row.isLeft())) {
            return Fate.UNKNOWN;
        }
        Set<TracedRow> inResults = shown.getOrDefault(slot(row), Set.of());
        boolean isShown = inResults.contains(row)
                || inResults.stream().anyMatch(each -> originals(each).contains(row));
        if (!isShown && !rule.seeksPartner(row)) {
            return Fate.UNUSED;
        } else if (!isShown && deadline(row) > settled) {
            return Fate.WAITING;
        }
        return isShown != (setup.type() == JoinType.ANTI) ? Fate.MATCHED : Fate.ALONE;
    }

    /** Why a row has no partner; null if it has one, or the reason is not known. */
    @Nullable
    Reason reason(Report.Arrived arrived) {
        return switch (fate(arrived)) {
            case MATCHED, UNUSED, UNKNOWN -> null;
            case LATE -> new Reason("late", times.whyLate(arrived));
            case ALONE -> doubt().isEmpty() ? candidates.whyNone(arrived.row(), timesOf(arrived.row())) : null;
            case WAITING -> {
                String where =
                        settled == Long.MIN_VALUE ? "has not moved at all" : "is still at " + times.format(settled);
                yield new Reason("waiting", "the join's watermark " + where);
            }
        };
    }

    /** The reason after a colon, or nothing. */
    String because(Report.Arrived arrived) {
        Reason reason = reason(arrived);
        return reason == null ? "" : ": " + reason.text();
    }

    /** For each row that has arrived, the rows that share a result with it. */
    Map<TracedRow, Set<TracedRow>> partners() {
        Map<TracedRow, Set<TracedRow>> partners = new HashMap<>();
        for (Report.Result result : results) {
            for (TracedRow row : result.tracedRows()) {
                result.tracedRows().stream()
                        .filter(other -> other.input() != row.input())
                        .forEach(other -> originals(row).forEach(original -> file(partners, original, other)));
            }
        }
        return partners;
    }

    String title() {
        return rule.describe() + "; "
                + (rows.isEmpty()
                        ? "no rows"
                        : times.startAt(rows.getFirst().row().time()));
    }

    /** Whose watermark has this position: an input's, or after those the join's. */
    String owner(int watermark) {
        return watermark == inputs ? "join" : setup.input(watermark).plural();
    }

    KeyTimes timesOf(TracedRow row) {
        return keyTimes.computeIfAbsent(row.key(), absent -> new KeyTimes());
    }

    /** A row without its label, which a join's function may have changed. */
    static TracedRow slot(TracedRow row) {
        return new TracedRow(row.input(), row.key(), row.time(), "");
    }

    private static void file(Map<TracedRow, Set<TracedRow>> sets, TracedRow under, TracedRow row) {
        sets.computeIfAbsent(under, absent -> new HashSet<>()).add(row);
    }
}
