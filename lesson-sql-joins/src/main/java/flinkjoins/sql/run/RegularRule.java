package flinkjoins.sql.run;

import static java.util.Objects.requireNonNull;

import flinkjoins.common.rule.Bounds;
import flinkjoins.common.rule.KeyTimes;
import flinkjoins.common.rule.Mark;
import flinkjoins.common.rule.Rule;
import flinkjoins.common.rule.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A regular join pairs rows however far apart, unless its condition filters them, and no row is late for it. */
record RegularRule(@Nullable Bounds filter) implements Rule {
    /** Beyond any time that can be read, and too near to overflow. */
    private static final long FAR = Long.MAX_VALUE / 4;

    @Override
    public Shape shape() {
        return filter == null ? Shape.NONE : filter.shape();
    }

    @Override
    public String describe() {
        return "regular join" + (filter == null ? "" : " that looks like an " + filter.describe());
    }

    @Override
    public List<Span> reach(Mark row, KeyTimes times) {
        return filter == null ? List.of(new Span(-FAR, FAR)) : filter.reach(row, times);
    }

    @Override
    public String whyApart(Mark row, Mark nearest, KeyTimes times) {
        return requireNonNull(filter).whyApart(row, nearest, times);
    }

    @Override
    public long deadline(Mark row, KeyTimes times) {
        return FAR;
    }

    @Override
    public boolean isLate(long time, long watermark) {
        return false;
    }
}
