package flinkjoins.late;

import flinkjoins.common.rule.KeyTimes;
import flinkjoins.common.rule.Mark;
import flinkjoins.common.rule.Rule;
import flinkjoins.common.rule.Span;
import flinkjoins.common.rule.WindowRule;
import flinkjoins.rows.Durations;
import java.time.Duration;
import java.util.List;

/** Windows that fire at their end, and go on taking rows until the watermark is {@code lateness} further. */
record LenientRule(WindowRule windows, Duration lateness) implements Rule {

    @Override
    public Shape shape() {
        return windows.shape();
    }

    @Override
    public String describe() {
        return windows.describe() + " that allow " + Durations.format(lateness.toMillis()) + " of lateness";
    }

    @Override
    public String atWindowEnd() {
        return "fires";
    }

    @Override
    public List<Span> reach(Mark row, KeyTimes times) {
        return windows.reach(row, times);
    }

    @Override
    public String whyApart(Mark row, Mark nearest, KeyTimes times) {
        return windows.whyApart(row, nearest, times);
    }

    @Override
    public long deadline(Mark row, KeyTimes times) {
        return windows.deadline(row, times) + lateness.toMillis();
    }

    @Override
    public boolean isLate(long time, long watermark) {
        return windows.isLate(time, watermark) && windows.isLate(time, watermark - lateness.toMillis());
    }
}
