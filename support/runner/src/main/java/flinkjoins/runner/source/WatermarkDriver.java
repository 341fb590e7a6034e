package flinkjoins.runner.source;

import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.util.clock.RelativeClock;

/**
 * Runs a lesson's watermark strategy for one input. Flink would ask it for a watermark every 200 ms of wall-clock time;
 * asking after every row makes the answers the same on every run.
 */
final class WatermarkDriver<T> implements WatermarkOutput {
    private final WatermarkGenerator<T> generator;
    private long current = Long.MIN_VALUE;
    private boolean idle;

    WatermarkDriver(WatermarkStrategy<T> strategy, RelativeClock clock) {
        generator = strategy.createWatermarkGenerator(new WatermarkGeneratorSupplier.Context() {
            @Override
            public MetricGroup getMetricGroup() {
                return new UnregisteredMetricsGroup();
            }

            @Override
            public RelativeClock getInputActivityClock() {
                return clock;
            }
        });
    }

    void see(T row, long time) {
        idle = false;
        generator.onEvent(row, time, this);
        ask();
    }

    void ask() {
        generator.onPeriodicEmit(this);
    }

    long current() {
        return current;
    }

    boolean isIdle() {
        return idle;
    }

    void advanceTo(long watermark) {
        if (watermark > current) {
            current = watermark;
            idle = false;
        }
    }

    @Override
    public void emitWatermark(Watermark watermark) {
        // Before its first row, a generator gives the least long plus its delay, which promises nothing.
        if (watermark.getTimestamp() > Long.MIN_VALUE / 2) {
            advanceTo(watermark.getTimestamp());
        }
    }

    @Override
    public void markIdle() {
        // Flink no longer asks the strategy of an input that has ended.
        idle = current != Long.MAX_VALUE;
    }

    @Override
    public void markActive() {
        idle = false;
    }
}
