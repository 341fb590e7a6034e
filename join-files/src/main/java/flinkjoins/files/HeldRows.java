package flinkjoins.files;

import flinkjoins.runner.explain.ReasonCounts.Row;
import flinkjoins.runner.rule.AsOfRule;
import flinkjoins.runner.rule.JoinRule;
import flinkjoins.runner.rule.KeyTimes;
import flinkjoins.runner.rule.Span;
import flinkjoins.runner.rule.TracedRow;
import flinkjoins.runner.rule.WindowRule;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;

/**
 * Estimates the most rows that a job would hold in state, if the two files were its streams. Each row is counted from its
 * arrival until the watermark frees it. This run's own state would not tell: the runner sorts a disordered file first.
 */
final class HeldRows {
    private static final int MOST_TIMERS = 100_000;

    /** Rows that are held for as long as their key stays busy: a session, or a version and the rows that wait for one. */
    private static final class Group {
        long until;
        long rows;
    }

    private final JoinRule rule;
    private final long delay;
    private final KeyTimes noTimes = new KeyTimes();
    private final PriorityQueue<Long> timers = new PriorityQueue<>();
    private final Map<String, Group> versions = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<String, Group> waiting = new LinkedHashMap<>(16, 0.75f, true);
    private final Random random = new Random(0);
    private int rowsPerTimer = 1;
    private long inGroups;
    private long newest = Long.MIN_VALUE;
    private long most;

    private HeldRows(JoinRule rule, long delay) {
        this.rule = rule;
        this.delay = delay;
    }

    static long most(JoinRule rule, long delay, Iterator<Row> lefts, Iterator<Row> rights) {
        HeldRows held = new HeldRows(rule, delay);
        Row left = lefts.hasNext() ? lefts.next() : null;
        Row right = rights.hasNext() ? rights.next() : null;
        while (left != null || right != null) {
            if (left != null && (right == null || left.time() < right.time())) {
                held.add(0, left);
                left = lefts.hasNext() ? lefts.next() : null;
            } else if (right != null) {
                held.add(1, right);
                right = rights.hasNext() ? rights.next() : null;
            }
        }
        return held.most;
    }

    private void add(int input, Row row) {
        newest = Math.max(newest, row.time());
        long watermark = newest - delay - 1;
        if (rule instanceof AsOfRule asOf) {
            addAsOf(asOf, input, row);
        } else if (rule instanceof WindowRule windows && windows.hasSessions()) {
            join(waiting, row, windows.size().toMillis());
        } else {
            // A sliding window has a copy of its own of each row.
            for (Span reach : rule.reach(new TracedRow(input, row.key(), row.time(), ""), noTimes)) {
                holdUntil(reach.to());
            }
        }
        while (!timers.isEmpty() && timers.element() <= watermark) {
            timers.remove();
        }
        free(versions, watermark);
        free(waiting, watermark);
        most = Math.max(most, inGroups + (long) timers.size() * rowsPerTimer);
    }

    private void addAsOf(AsOfRule asOf, int input, Row row) {
        if (input == 0 && asOf.looksForward) {
            join(waiting, row, asOf.oldest);
            return;
        }
        holdUntil(row.time());
        if (input == 1) {
            leave(waiting, row);
            if (asOf.looksBack) {
                leave(versions, row);
                join(versions, row, asOf.oldest);
            }
        }
    }

    /** When there are too many timers, each stands for two rows, then for four, and so on. */
    private void holdUntil(long time) {
        if (rowsPerTimer == 1 || random.nextInt(rowsPerTimer) == 0) {
            timers.add(time);
        }
        if (timers.size() > MOST_TIMERS) {
            timers.removeIf(timer -> random.nextBoolean());
            rowsPerTimer *= 2;
        }
    }

    private void join(Map<String, Group> groups, Row row, long longer) {
        Group group = groups.computeIfAbsent(row.key(), key -> new Group());
        group.until = Math.max(group.rows == 0 ? Long.MIN_VALUE : group.until, row.time() + longer);
        group.rows++;
        inGroups++;
    }

    private void leave(Map<String, Group> groups, Row row) {
        Group group = groups.remove(row.key());
        inGroups -= group == null ? 0 : group.rows;
    }

    /** The groups are in the order of their last rows' arrivals, which is nearly that of their ends. */
    private void free(Map<String, Group> groups, long watermark) {
        for (Iterator<Group> oldest = groups.values().iterator(); oldest.hasNext(); ) {
            Group group = oldest.next();
            if (group.until > watermark) {
                return;
            }
            inGroups -= group.rows;
            oldest.remove();
        }
    }
}
