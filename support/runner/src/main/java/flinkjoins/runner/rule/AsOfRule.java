package flinkjoins.runner.rule;

import flinkjoins.joins.AsOfJoin.Direction;
import flinkjoins.rows.CutTimes;
import flinkjoins.rows.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A left row takes the one right row that is nearest in the given direction, unless that is more than {@code maxAge} away. */
public class AsOfRule extends JoinRule {
    private static final long serialVersionUID = 1L;

    public final boolean looksBack;
    public final boolean looksForward;

    /** The maximum age in milliseconds, or else {@link #FOR_EVER}. */
    public final long oldest;

    private final boolean strict;
    private final boolean hasDeletes;

    /** The usual as-of join: the newest right row at or before the left one. */
    public AsOfRule(@Nullable Duration maxAge) {
        this(Direction.BACKWARD, false, maxAge, false);
    }

    public AsOfRule(Direction direction, boolean strict, @Nullable Duration maxAge, boolean hasDeletes) {
        super(
                (strict ? "strict " : "")
                        + (direction == Direction.BACKWARD
                                ? ""
                                : direction.name().toLowerCase(Locale.ROOT) + " ")
                        + "as-of join"
                        + (maxAge == null ? "" : " with a maximum age of " + Durations.format(maxAge.toMillis())),
                "time in force",
                "The join holds a row until the watermark settles its version, and a version while a row may need it.");
        this.looksBack = direction != Direction.FORWARD;
        this.looksForward = direction != Direction.BACKWARD;
        this.oldest = maxAge == null ? FOR_EVER : maxAge.toMillis();
        this.strict = strict;
        this.hasDeletes = hasDeletes;
    }

    @Override
    public boolean holds(TracedRow row, KeyTimes times, Moment now) {
        return super.holds(row, times, now) && !(row.isLeft() && now.inResults().contains(row));
    }

    @Override
    public boolean looksTowards(TracedRow row, TracedRow other) {
        return !row.isLeft() || other.time() == row.time() || (other.time() > row.time() ? looksForward : looksBack);
    }

    @Override
    public List<Span> reach(TracedRow row, KeyTimes times) {
        long time = row.time();
        long least = strict ? 1 : 0;
        if (row.isLeft()) {
            return List.of(
                    new Span(looksBack ? time - oldest : time + least, looksForward ? time + oldest : time - least));
        }
        // A version reaches up to its neighbour, or half-way if rows look in both directions.
        long share = looksBack && looksForward ? 2 : 1;
        long beyond = share == 1 ? least : 0;
        long before = Math.min(oldest, (times.sincePreviousRight(time) - 1 + beyond) / share);
        long after = Math.min(oldest, (times.untilNextRight(time) - 2 + share + beyond) / share);
        return List.of(new Span(looksForward ? time - before : time + least, looksBack ? time + after : time - least));
    }

    @Override
    public Reason whyApart(TracedRow row, TracedRow nearest) {
        long ahead = nearest.time() - row.time();
        if (!row.isLeft()) {
            return new Reason("unused", "no partner came while it was in force");
        } else if (ahead == 0) {
            return Reason.apart("on an exclusive bound", row, nearest, "and the join is strict");
        } else if (!looksTowards(row, nearest)) {
            return Reason.apart(
                    "not in force", row, nearest, ahead > 0 ? "and not yet in force" : "and the join looks forward");
        }
        return Reason.apart("too old", row, nearest, "and the maximum age is " + Durations.format(oldest));
    }

    @Override
    public Reason whyPassedOver(TracedRow row, TracedRow partner, KeyTimes times) {
        if (strict && partner.time() == row.time()) {
            return whyApart(row, partner);
        } else if (row.isLeft() && hasDeletes) {
            return new Reason("deleted", "the version that it met was a delete");
        }
        return !row.isLeft() && times.hasSeveralRight(row.time())
                ? new Reason(
                        "replaced", "a version with the same time arrived " + (looksBack ? "after" : "before") + " it")
                : super.whyPassedOver(row, partner, times);
    }

    @Override
    public boolean waitsForWatermark(boolean pair) {
        return true;
    }

    @Override
    public boolean isShaded(TracedRow row) {
        return !row.isLeft();
    }

    @Override
    public boolean dropsLateRows(int input) {
        return input == 0;
    }

    /** A late version serves the left rows that have not come out. That is a race, unless all are held back. */
    @Override
    public long slack(List<Long> overdue) {
        return overdue.get(1);
    }

    @Override
    public void checkCutTimes(CutTimes.Keyed<?> left, CutTimes.Keyed<?> right) {
        if (looksBack && looksForward) {
            CutTimes.checkNone(left);
            CutTimes.checkNone(right);
        }
        Duration age = Duration.ofMillis(oldest);
        Bounds bounds = looksBack
                ? new Bounds(age.negated(), Duration.ZERO, false, strict)
                : new Bounds(Duration.ZERO, age, strict, false);
        new IntervalRule(bounds).checkCutTimes(left, right);
        CutTimes.checkOrder(right);
    }
}
