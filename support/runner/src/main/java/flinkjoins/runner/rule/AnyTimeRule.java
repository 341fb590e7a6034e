package flinkjoins.runner.rule;

import static java.util.Objects.requireNonNull;

import flinkjoins.rows.CutTimes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A join that holds its rows for ever, so that no row is late for it.
 *
 * @param name such as "regular join"
 * @param filter the bounds that its condition puts on the rows' times, if it has any
 */
public record AnyTimeRule(String name, @Nullable Bounds filter) implements JoinRule {
    @Override
    public String describe() {
        return name + (filter == null ? "" : " that looks like an " + filter.describe());
    }

    @Override
    public Holding holding(int input) {
        return Holding.UNTIL_DEADLINE;
    }

    @Override
    public List<Span> reach(TracedRow row, KeyTimes times) {
        return filter == null ? List.of(new Span(-FOR_EVER, FOR_EVER)) : filter.reach(row, times);
    }

    @Override
    public Reason whyApart(TracedRow row, TracedRow nearest, KeyTimes times) {
        return requireNonNull(filter).whyApart(row, nearest, times);
    }

    @Override
    public long deadline(TracedRow row, KeyTimes times) {
        return FOR_EVER;
    }

    @Override
    public boolean waitsForWatermark(boolean pair) {
        return filter != null && !pair;
    }

    @Override
    public boolean isShaded(TracedRow row) {
        return filter != null && row.isLeft();
    }

    @Override
    public String shading() {
        return filter == null ? "" : filter.shading();
    }

    @Override
    public boolean isLate(long time, long watermark) {
        return false;
    }

    @Override
    public void checkCutTimes(CutTimes.Keyed<?> left, CutTimes.Keyed<?> right) {
        if (filter != null) {
            filter.checkCutTimes(left, right);
        }
    }
}
