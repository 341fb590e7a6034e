package flinkjoins.kafka.topic;

import flinkjoins.common.model.Event;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** What a record held: a row, or something unreadable. A source has no side outputs, so it emits both as one type. */
public record Received<T extends Event>(
        @Nullable T row, @Nullable DeadLetter unreadable) {

    /** The row's event time. An unreadable record moves no watermark. */
    public long time() {
        return row == null ? Long.MIN_VALUE : row.time().toEpochMilli();
    }

    static <T extends Event> TypeInformation<Received<T>> type(Class<T> row) {
        @SuppressWarnings("unchecked")
        Class<Received<T>> type = (Class<Received<T>>) (Class<?>) Received.class;
        return Types.POJO(type, Map.of("row", Types.POJO(row), "unreadable", Types.POJO(DeadLetter.class)));
    }

    /** Passes the rows on, and sends the rest to {@link DeadLetter#UNREADABLE}. */
    public static final class Unpack<T extends Event> extends ProcessFunction<Received<T>, T> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Received<T> received, Context context, Collector<T> out) {
            if (received.row() != null) {
                out.collect(received.row());
            } else {
                context.output(DeadLetter.UNREADABLE, received.unreadable());
            }
        }
    }
}
