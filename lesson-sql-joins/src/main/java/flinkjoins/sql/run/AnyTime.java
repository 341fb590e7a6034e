package flinkjoins.sql.run;

import flinkjoins.common.rule.KeyTimes;
import flinkjoins.common.rule.Mark;
import flinkjoins.common.rule.Rule;
import flinkjoins.common.rule.Span;
import java.util.List;

/** A regular join asks nothing of two rows' times, and no row is late for it. */
record AnyTime() implements Rule {
    /** Beyond any time that can be read, and too near to overflow. */
    private static final long FAR = Long.MAX_VALUE / 4;

    @Override
    public Shape shape() {
        return Shape.NONE;
    }

    @Override
    public String describe() {
        return "regular join";
    }

    @Override
    public List<Span> reach(Mark row, KeyTimes times) {
        return List.of(new Span(-FAR, FAR));
    }

    @Override
    public String whyApart(Mark row, Mark nearest, KeyTimes times) {
        throw new IllegalStateException("Any two rows of one key are within reach");
    }

    @Override
    public boolean isLate(long time, long watermark) {
        return false;
    }
}
