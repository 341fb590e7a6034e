package flinkjoins.joins;

import java.util.List;
import java.util.concurrent.Semaphore;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Emits some rows and then a watermark, when it gets its first element. */
final class Script extends AbstractStreamOperator<Event> implements OneInputStreamOperator<Long, Event> {
    private static final long serialVersionUID = 1L;

    /** Gains a permit for each script that has been played. */
    static final Semaphore PLAYED = new Semaphore(0);

    private final List<Event> rows;
    private final long watermark;

    private Script(List<Event> rows, long watermark) {
        this.rows = rows;
        this.watermark = watermark;
    }

    static KeyedStream<Event, Integer> play(DataStream<Long> ticks, List<Event> rows, long watermark) {
        return ticks.transform("Script", Rig.EVENT, new Script(rows, watermark))
                .setParallelism(1)
                .keyBy(Event::key);
    }

    @Override
    public void processElement(StreamRecord<Long> tick) {
        if (tick.getValue() == 0) {
            rows.forEach(row -> output.collect(new StreamRecord<>(row, row.time())));
            output.emitWatermark(new Watermark(watermark));
            PLAYED.release();
        }
    }
}
