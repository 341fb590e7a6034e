package flinkjoins.common.feed;

import flinkjoins.common.model.Event;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.util.clock.RelativeClock;

/**
 * Runs a lesson's watermark strategy for one side. Flink would ask it for a watermark every 200 ms of wall-clock time;
 * asking after every row makes the answers the same on every run.
 */
final class Watermarks implements WatermarkOutput {
    private final TimestampAssigner<Event> times;
    private final WatermarkGenerator<Event> generator;
    private long current = Long.MIN_VALUE;
    private boolean idle;

    Watermarks(WatermarkStrategy<Event> strategy, RelativeClock clock) {
        times = assigner(strategy);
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

    static TimestampAssigner<Event> assigner(WatermarkStrategy<Event> strategy) {
        return strategy.createTimestampAssigner(UnregisteredMetricsGroup::new);
    }

    long timeOf(Event row) {
        return timeOf(times, row);
    }

    /** A row comes stamped with its own time, as one from Kafka does; the strategy may choose another. */
    static long timeOf(TimestampAssigner<Event> times, Event row) {
        return times.extractTimestamp(row, row.time().toEpochMilli());
    }

    void see(Event row, long time) {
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
        idle = true;
    }

    @Override
    public void markActive() {
        idle = false;
    }
}
