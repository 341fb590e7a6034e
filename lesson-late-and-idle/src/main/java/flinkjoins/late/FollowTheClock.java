package flinkjoins.late;

import java.time.Duration;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.util.clock.RelativeClock;

/** Assumes that event time goes on at the speed of the clock while no row comes. */
final class FollowTheClock<T> implements WatermarkGenerator<T> {
    private final long delay;
    private final RelativeClock clock;
    private long newest = Long.MIN_VALUE;
    private long lastHeard;

    FollowTheClock(Duration delay, WatermarkGeneratorSupplier.Context context) {
        this.delay = delay.toMillis();
        // Unlike the wall clock, this clock stands still while backpressure keeps the source from reading.
        this.clock = context.getInputActivityClock();
    }

    @Override
    public void onEvent(T row, long time, WatermarkOutput output) {
        newest = Math.max(newest, time);
        lastHeard = clock.relativeTimeMillis();
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {
        if (newest != Long.MIN_VALUE) {
            long silence = clock.relativeTimeMillis() - lastHeard;
            output.emitWatermark(new Watermark(newest + silence - delay - 1));
        }
    }
}
