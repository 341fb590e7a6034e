package flinkjoins.multiway;

import java.time.Duration;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Stamps each trip with its scheduled time, and holds the watermark back so that the trip is not late. A new watermark
 * strategy would not do: it makes watermarks from results, and a subtask without an airport has none.
 */
final class BackToSchedule extends AbstractStreamOperator<Trip> implements OneInputStreamOperator<Trip, Trip> {
    private static final long serialVersionUID = 1L;

    private final long delay;

    /** Takes the most that a trip's timestamp can be after its scheduled time. */
    BackToSchedule(Duration delay) {
        this.delay = delay.toMillis();
    }

    @Override
    public void processElement(StreamRecord<Trip> trip) {
        output.collect(trip.replace(
                trip.getValue(), trip.getValue().flight().scheduled().toEpochMilli()));
    }

    @Override
    public void processWatermark(Watermark watermark) throws Exception {
        long time = watermark.getTimestamp();
        boolean isAnEndOfTime = time == Long.MAX_VALUE || time < Long.MIN_VALUE + delay;
        super.processWatermark(isAnEndOfTime ? watermark : new Watermark(time - delay));
    }
}
