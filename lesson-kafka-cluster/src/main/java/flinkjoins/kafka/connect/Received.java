package flinkjoins.kafka.connect;

import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** What a record held: a row, or something unreadable. A source has no side outputs, so it emits both as one type. */
public record Received<T>(@Nullable T row, @Nullable DeadLetter unreadable) {

    static <T> TypeInformation<Received<T>> type(TypeInformation<T> row) {
        @SuppressWarnings("unchecked")
        Class<Received<T>> type = (Class<Received<T>>) (Class<?>) Received.class;
        return Types.POJO(type, Map.of("row", row, "unreadable", Types.POJO(DeadLetter.class)));
    }

    /** Passes the rows on, and sends the rest to {@link DeadLetter#UNREADABLE}. */
    static final class Unpack<T> extends ProcessFunction<Received<T>, T> {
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
