package flinkjoins.late;

import java.util.List;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.streaming.api.operators.co.IntervalJoinOperator.BufferEntry;
import org.apache.flink.streaming.api.operators.co.IntervalJoinOperator.BufferEntrySerializer;
import org.apache.flink.util.Collector;

/**
 * Adds to each pair the number of its guest's rows that the interval join holds. A function shares keyed state with its
 * operator, so it can open the operator's two buffers by name. The names are Flink's internals: in a job of your own,
 * watch the size of its checkpoints instead.
 */
final class CountHeldRows extends ProcessJoinFunction<Booking, Payment, Outcome> {
    private static final long serialVersionUID = 1L;

    private transient MapState<Long, List<BufferEntry<Booking>>> bookings;
    private transient MapState<Long, List<BufferEntry<Payment>>> payments;

    @Override
    public void open(OpenContext context) {
        bookings = buffer("LEFT_BUFFER", Booking.class);
        payments = buffer("RIGHT_BUFFER", Payment.class);
    }

    @Override
    public void processElement(Booking booking, Payment payment, Context context, Collector<Outcome> out)
            throws Exception {
        out.collect(Outcome.of(booking, payment, count(bookings.values()) + count(payments.values())));
    }

    private <T> MapState<Long, List<BufferEntry<T>>> buffer(String name, Class<T> type) {
        TypeSerializer<T> rows = getRuntimeContext().createSerializer(TypeInformation.of(type));
        return getRuntimeContext()
                .getMapState(new MapStateDescriptor<>(
                        name, LongSerializer.INSTANCE, new ListSerializer<>(new BufferEntrySerializer<>(rows))));
    }

    private static int count(Iterable<? extends List<?>> rowsByTime) {
        int count = 0;
        for (List<?> rows : rowsByTime) {
            count += rows.size();
        }
        return count;
    }
}
