package flinkjoins.late;

import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;

/** One version of the job: a watermark strategy for both sides, and a join. */
record Variant(Strategy watermarks, Join join) {

    interface Strategy {
        <T extends Timed> WatermarkStrategy<T> of(Duration delay);
    }

    interface Join {
        DataStream<?> of(DataStream<Booking> bookings, DataStream<Payment> payments);
    }

    Variant withWatermarks(Strategy other) {
        return new Variant(other, join);
    }

    Variant withJoin(Join other) {
        return new Variant(watermarks, other);
    }
}
