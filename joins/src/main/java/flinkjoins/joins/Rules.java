package flinkjoins.joins;

import static flinkjoins.joins.Times.plus;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What makes one kind of join: what it does when a row arrives, and the {@link Step steps} that it takes as time
 * passes. Time is <em>complete</em> up to a timestamp once every row at or before it has come.
 */
abstract class Rules<L, R> {
    /** Deals with a row at the time {@code now}, and must mark or remove it. */
    interface Action<L, R, T> {
        void take(KeyGroup<L, R> group, Row<T> row, long now) throws Exception;
    }

    /**
     * Takes each row of a table, or each unmarked one, once time is complete up to {@code delay} after the row. Without
     * an action it only removes the rows, many at once and ahead of other steps, so no other step may need them.
     */
    record Step<L, R, T>(
            Function<KeyGroup<L, R>, Table<T>> table,
            boolean unmarked,
            long delay,
            @Nullable Action<L, R, T> action) {

        private void take(KeyGroup<L, R> group, long now, long complete) throws Exception {
            if (action == null) {
                table.apply(group).removeSome(plus(complete, -delay));
            } else {
                action.take(group, requireNonNull(table.apply(group).earliest(unmarked)), now);
            }
        }
    }

    final Results<L, R, ?> results;
    private final List<Step<L, R, ?>> steps = new ArrayList<>();
    private long leastDelay = Long.MAX_VALUE;

    Rules(Results<L, R, ?> results) {
        this.results = results;
    }

    abstract void onLeft(KeyGroup<L, R> group, Row<L> left) throws Exception;

    abstract void onRight(KeyGroup<L, R> group, Row<R> right) throws Exception;

    /** A late row joins nothing, unless the join knows better. */
    void onLateRight(KeyGroup<L, R> group, Row<R> right, long complete) throws Exception {}

    /** Adds a step for when time passes a row. It must mark the row or remove it. */
    final <T> void whenPassed(Function<KeyGroup<L, R>, Table<T>> table, Action<L, R, T> action) {
        add(new Step<>(table, true, 0, action));
    }

    /** Adds a step that must remove the row. Steps that are due together are taken in the order they were added in. */
    final <T> void whenOver(Function<KeyGroup<L, R>, Table<T>> table, long delay, @Nullable Action<L, R, T> action) {
        add(new Step<>(table, false, delay, action));
    }

    private void add(Step<L, R, ?> step) {
        steps.add(step);
        leastDelay = Math.min(leastDelay, step.delay);
    }

    /** No step for a row with this timestamp is due earlier. */
    final long firstDue(long time) {
        return plus(time, leastDelay);
    }

    /** Whether a mark says that time has passed the row, and not that the row has had a partner. */
    final boolean marksPassedRows() {
        return steps.stream().anyMatch(Step::unmarked);
    }

    /** Takes the group's next step if that is due, and returns whether it was. If not, it notes when it will be. */
    final boolean step(KeyGroup<L, R> group, long complete) throws Exception {
        Step<L, R, ?> first = null;
        long due = Long.MAX_VALUE;
        for (int i = 0; i < steps.size(); i++) {
            Step<L, R, ?> step = steps.get(i);
            long time = step.table.apply(group).earliestTime(step.unmarked);
            if (time != Table.NO_ROW && (first == null || plus(time, step.delay) < due)) {
                first = step;
                due = plus(time, step.delay);
            }
        }
        group.due = due;
        if (first == null || due > complete) {
            return false;
        }
        first.take(group, due, complete);
        return true;
    }
}
