package flinkjoins.late;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** The answer to {@link Exercise}. */
final class Solution {

    static DataStream<Outcome> pairOnce(DataStream<Booking> bookings, DataStream<Payment> payments) {
        return pairWith(new PairNewRows(), bookings, payments);
    }

    static DataStream<Outcome> pairWith(
            PairNewRows function, DataStream<Booking> bookings, DataStream<Payment> payments) {
        return bookings.map(Outcome::ofBooking)
                .union(payments.map(Outcome::ofPayment))
                .keyBy(Outcome::guest)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                .allowedLateness(Duration.ofSeconds(10))
                .process(function);
    }

    static class PairNewRows extends ProcessWindowFunction<Outcome, Outcome, String, TimeWindow> {
        private static final long serialVersionUID = 1L;

        private final ValueStateDescriptor<Integer> seenRows = new ValueStateDescriptor<>("seen rows", Types.INT);

        @Override
        public void process(String guest, Context context, Iterable<Outcome> rows, Collector<Outcome> out)
                throws Exception {
            ValueState<Integer> seen = context.windowState().getState(seenRows);
            List<Outcome> all = new ArrayList<>();
            rows.forEach(all::add);
            for (int i = Objects.requireNonNullElse(seen.value(), 0); i < all.size(); i++) {
                Outcome row = all.get(i);
                for (Outcome earlier : all.subList(0, i)) {
                    if (row.booking() != null && earlier.payment() != null) {
                        out.collect(Outcome.paid(row.booking(), earlier.payment()));
                    } else if (row.payment() != null && earlier.booking() != null) {
                        out.collect(Outcome.paid(earlier.booking(), row.payment()));
                    }
                }
            }
            seen.update(all.size());
        }

        @Override
        public void clear(Context context) {
            context.windowState().getState(seenRows).clear();
        }
    }

    private Solution() {}
}
