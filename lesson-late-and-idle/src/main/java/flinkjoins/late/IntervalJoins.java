package flinkjoins.late;

import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream.IntervalJoined;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** Ways to pair a booking with the payments that its guest makes soon after it. */
public final class IntervalJoins {

    /** The plain interval join, which drops a row that is behind the watermark. */
    public static DataStream<Outcome> dropLateRows(DataStream<Booking> bookings, DataStream<Payment> payments) {
        return paidWithin(Duration.ofSeconds(10), bookings, payments).process(new Pair());
    }

    /** The plain interval join, with an hour to pay. */
    public static DataStream<Outcome> waitAnHour(DataStream<Booking> bookings, DataStream<Payment> payments) {
        return paidWithin(Duration.ofHours(1), bookings, payments).process(new Pair());
    }

    /** Catches late rows in side outputs, and adds each late row to the results with no partner. */
    public static DataStream<Outcome> catchLateRows(DataStream<Booking> bookings, DataStream<Payment> payments) {
        OutputTag<Booking> lateBookings = new OutputTag<>("late bookings") {};
        OutputTag<Payment> latePayments = new OutputTag<>("late payments") {};
        SingleOutputStreamOperator<Outcome> pairs = bookings.keyBy(Booking::guest)
                .intervalJoin(payments.keyBy(Payment::guest))
                .between(Duration.ZERO, Duration.ofSeconds(10))
                .sideOutputLeftLateData(lateBookings)
                .sideOutputRightLateData(latePayments)
                .process(new Pair());
        return pairs.union(pairs.getSideOutput(lateBookings).map(Outcome::ofBooking))
                .union(pairs.getSideOutput(latePayments).map(Outcome::ofPayment));
    }

    /** Adds to each pair the number of rows that the join holds. */
    public static DataStream<Outcome> showState(DataStream<Booking> bookings, DataStream<Payment> payments) {
        return paidWithin(Duration.ofSeconds(10), bookings, payments).process(new CountHeldRows());
    }

    private static IntervalJoined<Booking, Payment, String> paidWithin(
            Duration limit, DataStream<Booking> bookings, DataStream<Payment> payments) {
        return bookings.keyBy(Booking::guest)
                .intervalJoin(payments.keyBy(Payment::guest))
                .between(Duration.ZERO, limit);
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
