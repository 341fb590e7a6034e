package flinkjoins.runner.source;

import java.util.Queue;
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
final class InputWatermarks<T> implements WatermarkOutput {
    private record Context(MetricGroup getMetricGroup, RelativeClock getInputActivityClock)
            implements WatermarkGeneratorSupplier.Context {}

    private final int input;
    private final WatermarkGenerator<T> generator;
    private final long slack;
    private final boolean explained;
    private final Queue<Step> steps;
    private long current = Long.MIN_VALUE;
    private boolean idle;
    private long published = Long.MIN_VALUE;
    private boolean publishedIdle;
    private Report.Watermarked told;

    InputWatermarks(int input, WatermarkStrategy<T> strategy, RunSetup setup, RelativeClock clock, Queue<Step> steps) {
        this.input = input;
        this.generator = strategy.createWatermarkGenerator(new Context(new UnregisteredMetricsGroup(), clock));
        this.slack = setup.slack();
        this.explained = setup.focus() != null;
        this.steps = steps;
        this.told = new Report.Watermarked(input, Long.MIN_VALUE, false, true);
    }

    long current() {
        return current;
    }

    void see(T row, long time) {
        idle = false;
        generator.onEvent(row, time, this);
        ask();
    }

    /** Also gives the strategy its chance to find the input idle. */
    void ask() {
        generator.onPeriodicEmit(this);
    }

    void advanceTo(long watermark) {
        if (watermark > current) {
            current = watermark;
            idle = false;
        }
    }

    /** Gives Flink a row, which ends the input's idleness there. */
    void publish(T row, long time) {
        publishedIdle = false;
        steps.add(new Step(input, row, time, false));
    }

    /** Gives Flink the watermark, if it has changed. */
    void publish() {
        if (forFlink() != published || idle != publishedIdle) {
            published = forFlink();
            publishedIdle = idle;
            steps.add(new Step(input, null, published, idle));
        }
    }

    /** Gives the explanation the watermark, if it has changed. */
    void tell(boolean quiet) {
        if (explained && (forFlink() != told.watermark() || idle != told.idle())) {
            told = new Report.Watermarked(input, forFlink(), idle, quiet && !idle);
            steps.add(Step.of(told));
        }
    }

    private long forFlink() {
        return current == Long.MIN_VALUE || current == Long.MAX_VALUE ? current : current - slack;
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
