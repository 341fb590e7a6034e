package flinkjoins.sql.run;

import flinkjoins.common.feed.Streams;
import java.io.Serializable;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Changes a stream's time stamps and watermarks, and leaves its rows as they are. */
final class Retime<T> extends AbstractStreamOperator<T> implements OneInputStreamOperator<T, T> {
    private static final long serialVersionUID = 1L;

    /** Never moves a later time before an earlier one. */
    interface Move extends Serializable {
        long apply(long time);
    }

    private final Move stamps;
    private final Move watermarks;

    private Retime(Move stamps, Move watermarks) {
        this.stamps = stamps;
        this.watermarks = watermarks;
    }

    static <T> DataStream<T> of(DataStream<T> rows, Move stamps, Move watermarks) {
        return Streams.chain(rows, "Adjust time", rows.getType(), new Retime<>(stamps, watermarks));
    }

    @Override
    public void processElement(StreamRecord<T> record) {
        output.collect(new StreamRecord<>(record.getValue(), stamps.apply(record.getTimestamp())));
    }

    @Override
    public void processWatermark(Watermark mark) {
        output.emitWatermark(
                mark.equals(Watermark.MAX_WATERMARK) ? mark : new Watermark(watermarks.apply(mark.getTimestamp())));
    }
}
