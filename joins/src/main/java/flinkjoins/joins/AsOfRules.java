package flinkjoins.joins;

import static flinkjoins.joins.Times.plus;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Lets time pass the rows one by one, left before right. A left row looks its version up; if a later version could
 * still be better, the row waits for the next version or an alarm. A version frees those that it replaces.
 */
final class AsOfRules<L, R> extends Rules<L, R> {
    private static final long FOR_EVER = Long.MAX_VALUE;

    private final AsOfJoin.Direction direction;
    private final long maxAge;
    private final @Nullable RowPredicate<R> isDelete;

    /** How far a version must be from the left row: 1 ms in a strict join, and otherwise 0. */
    private final int gap;

    AsOfRules(Results<L, R, ?> results, JoinSpec.AsOf spec, @Nullable RowPredicate<R> isDelete) {
        super(results);
        this.isDelete = isDelete;
        direction = spec.direction();
        maxAge = spec.maxAge() == null ? FOR_EVER : spec.maxAge().toMillis();
        gap = spec.strict() ? 1 : 0;
        whenPassed(group -> group.left, this::settleOrWait);
        whenPassed(group -> group.right, this::putInForce);
        whenOver(group -> group.alarms, 0, (group, alarm, now) -> {
            settleWaiting(group, alarm, alarm.value() - 1, alarm.value(), now);
            alarm.remove();
        });
        // A left row that is the maximum age after its version may wait as long again for a nearer one.
        long life = direction == AsOfJoin.Direction.NEAREST ? plus(maxAge, maxAge) : maxAge;
        if (maxAge != FOR_EVER) {
            whenOver(group -> group.right, life, (group, version, now) -> version.remove());
        }
    }

    @Override
    void onLeft(KeyGroup<L, R> group, Row<L> left) throws IOException {
        group.left.add(left);
    }

    @Override
    void onRight(KeyGroup<L, R> group, Row<R> version) throws IOException {
        group.right.add(version);
    }

    @Override
    void onLateRight(KeyGroup<L, R> group, Row<R> version, long complete) throws Exception {
        if (group.right.last(version, version.time, complete) != null) {
            return;
        }
        group.right.add(version);
        if (direction == AsOfJoin.Direction.NEAREST) {
            // The later rows that wait have a nearer version behind them now, and so need not wait as long.
            cancelAlarms(group, version, version.time, complete);
            group.left.scan(version, version.time, complete, left -> {
                if (left.isMarked()) {
                    settleOrWait(group, left, complete);
                }
                return false;
            });
        }
    }

    /** Cancels the alarms for the key's left rows in a range of time. */
    private void cancelAlarms(KeyGroup<L, R> group, Row<R> probe, long after, long upTo) throws Exception {
        group.alarms.scan(probe, Long.MIN_VALUE, Long.MAX_VALUE, alarm -> {
            if (after < alarm.value() && alarm.value() <= upTo) {
                alarm.remove();
            }
            return false;
        });
    }

    private void settleOrWait(KeyGroup<L, R> group, Row<L> left, long now) throws Exception {
        long settled = settle(group, left, now);
        if (settled > now) {
            left.mark();
            group.alarms.add(group.alarms.newRow(left.key(), settled, left.time));
        }
    }

    /** Emits and frees the row if its result is certain by {@code now}. Returns the time by which it is certain. */
    private long settle(KeyGroup<L, R> group, Row<L> left, long now) throws Exception {
        Row<R> version = null;
        if (direction != AsOfJoin.Direction.FORWARD) {
            long tooOld = maxAge == FOR_EVER ? Long.MIN_VALUE : plus(left.time, -maxAge - 1);
            version = group.right.last(left, tooOld, left.time - gap);
        }
        if (direction != AsOfJoin.Direction.BACKWARD) {
            long reach = version == null ? maxAge : plus(left.time, -version.time) - 1;
            long lastChance = reach == FOR_EVER ? Long.MAX_VALUE : plus(left.time, reach);
            Row<R> later = group.right.first(left, left.time - 1 + gap, Math.min(lastChance, now), any -> true);
            if (later == null && lastChance > now) {
                return lastChance;
            }
            version = later != null ? later : version;
        }
        if (version == null || isDelete(version)) {
            results.leftAlone(left, now);
        } else {
            results.pair(left, version, now);
        }
        left.remove();
        return now;
    }

    private void settleWaiting(KeyGroup<L, R> group, Row<?> probe, long after, long upTo, long now) throws Exception {
        group.left.scan(probe, after, upTo, left -> {
            settle(group, left, now);
            return false;
        });
    }

    private void putInForce(KeyGroup<L, R> group, Row<R> version, long now) throws Exception {
        if (direction != AsOfJoin.Direction.BACKWARD && group.left.last(version, Long.MIN_VALUE, now - gap) != null) {
            settleWaiting(group, version, Long.MIN_VALUE, now - gap, now);
            cancelAlarms(group, version, Long.MIN_VALUE, now - gap);
        }
        if (direction == AsOfJoin.Direction.BACKWARD) {
            removeOneOlder(group, version);
        } else if (direction == AsOfJoin.Direction.NEAREST && group.left.last(version, now - 1, now) == null) {
            // A strict left row of this very time still needs the older version. A later version then frees both.
            boolean more = true;
            while (more) {
                more = removeOneOlder(group, version);
            }
        }
        // To a later left row a delete is as good as no version, unless the row weighs it against a later version.
        if (direction == AsOfJoin.Direction.FORWARD
                || (direction == AsOfJoin.Direction.BACKWARD && isDelete(version))) {
            version.remove();
        } else {
            version.mark();
        }
    }

    private boolean removeOneOlder(KeyGroup<L, R> group, Row<R> version) throws Exception {
        Row<R> older = group.right.first(version, version.time - 1, version.time, any -> true);
        if (older == null || older.isSameAs(version)) {
            older = group.right.last(version, Long.MIN_VALUE, version.time - 1);
        }
        if (older != null) {
            older.remove();
        }
        return older != null;
    }

    private boolean isDelete(Row<R> version) throws Exception {
        return isDelete != null && isDelete.test(version.value());
    }
}
