package flinkjoins.late;

import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream.IntervalJoined;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** Three ways to pair a booking with the payments that its guest makes within {@code limit} after it. */
public final class IntervalJoins {

    private static IntervalJoined<Booking, Payment, String> paidWithin(
            DataStream<Booking> bookings, DataStream<Payment> payments, Duration limit) {
        return bookings.keyBy(Booking::guest)
                .intervalJoin(payments.keyBy(Payment::guest))
                .between(Duration.ZERO, limit);
    }

    public static DataStream<Outcome> dropLateRows(
            DataStream<Booking> bookings, DataStream<Payment> payments, Duration limit) {
        return paidWithin(bookings, payments, limit).process(new Pair());
    }

    public static DataStream<Outcome> catchLateRows(
            DataStream<Booking> bookings, DataStream<Payment> payments, Duration limit) {
        OutputTag<Booking> lateBookings = new OutputTag<>("late bookings") {};
        OutputTag<Payment> latePayments = new OutputTag<>("late payments") {};
        SingleOutputStreamOperator<Outcome> pairs = paidWithin(bookings, payments, limit)
                .sideOutputLeftLateData(lateBookings)
                .sideOutputRightLateData(latePayments)
                .process(new Pair());
        return pairs.union(pairs.getSideOutput(lateBookings).map(Outcome::ofBooking))
                .union(pairs.getSideOutput(latePayments).map(Outcome::ofPayment));
    }

    public static DataStream<Outcome> showState(
            DataStream<Booking> bookings, DataStream<Payment> payments, Duration limit) {
        return paidWithin(bookings, payments, limit).process(new CountHeldRows());
    }

    static final class Pair extends ProcessJoinFunction<Booking, Payment, Outcome> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Booking booking, Payment payment, Context context, Collector<Outcome> out) {
            out.collect(Outcome.paid(booking, payment));
        }
    }

    private IntervalJoins() {}
}
