package flinkjoins.multiway.metrics;

import flinkjoins.runner.input.LessonInput;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Passes on the rows that have arrived by one moment, and the watermarks that they give. */
final class StopAt<T> extends AbstractStreamOperator<T> implements OneInputStreamOperator<T, T> {
    private static final long serialVersionUID = 1L;

    private final LessonInput<T> input;
    private final long moment;
    private final long delay;
    private long newest = Long.MIN_VALUE;

    StopAt(LessonInput<T> input, long moment, long delay) {
        this.input = input;
        this.moment = moment;
        this.delay = delay;
    }

    @Override
    public void processElement(StreamRecord<T> row) {
        if (input.arrivalOf(row.getValue()) <= moment) {
            long timestamp = row.getTimestamp();
            output.collect(row);
            if (timestamp > newest) {
                newest = timestamp;
                output.emitWatermark(new Watermark(newest - delay - 1));
            }
        }
    }

    /** The source's last watermark would empty the joins. */
    @Override
    public void processWatermark(Watermark mark) {}
}
