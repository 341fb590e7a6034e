package flinkjoins.late;

import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** Ways to pair a guest's bookings and payments within a window. */
public final class WindowJoins {

    /** The plain window join, which drops a row whose window has fired. */
    public static DataStream<Outcome> dropLateRows(DataStream<Booking> bookings, DataStream<Payment> payments) {
        return within(TumblingEventTimeWindows.of(Duration.ofSeconds(10)), bookings, payments);
    }

    /** Days as Flink counts them: from midnight in UTC. */
    public static DataStream<Outcome> byDay(DataStream<Booking> bookings, DataStream<Payment> payments) {
        return within(TumblingEventTimeWindows.of(Duration.ofDays(1)), bookings, payments);
    }

    /** Midnight in UTC+8 comes eight hours before midnight in UTC, so the offset is negative. */
    public static DataStream<Outcome> byDayInChina(DataStream<Booking> bookings, DataStream<Payment> payments) {
        return within(TumblingEventTimeWindows.of(Duration.ofDays(1), Duration.ofHours(-8)), bookings, payments);
    }

    private static DataStream<Outcome> within(
            TumblingEventTimeWindows windows, DataStream<Booking> bookings, DataStream<Payment> payments) {
        return bookings.join(payments)
                .where(Booking::guest)
                .equalTo(Payment::guest)
                .window(windows)
                .apply(Outcome::paid);
    }

    /** Keeps a window for ten seconds after it has fired, and fires it again for each late row. */
    public static DataStream<Outcome> allowLateRows(DataStream<Booking> bookings, DataStream<Payment> payments) {
        return bookings.join(payments)
                .where(Booking::guest)
                .equalTo(Payment::guest)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                .allowedLateness(Duration.ofSeconds(10))
                .apply(Outcome::paid);
    }

    /** Catches late rows in a side output, and adds each late row to the results with no partner. */
    public static DataStream<Outcome> catchLateRows(DataStream<Booking> bookings, DataStream<Payment> payments) {
        OutputTag<Outcome> late = new OutputTag<>("late rows") {};
        SingleOutputStreamOperator<Outcome> pairs = bookings.map(Outcome::ofBooking)
                .union(payments.map(Outcome::ofPayment))
                .keyBy(Outcome::guest)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                .sideOutputLateData(late)
                .process(new PairAll())
                .name("Pair bookings and payments");
        return pairs.union(pairs.getSideOutput(late));
    }

    /** Pairs each booking in a window with each payment. */
    static final class PairAll extends ProcessWindowFunction<Outcome, Outcome, String, TimeWindow> {
        private static final long serialVersionUID = 1L;

        @Override
        public void process(String guest, Context context, Iterable<Outcome> rows, Collector<Outcome> out) {
            for (Outcome left : rows) {
                for (Outcome right : rows) {
                    if (left.booking() != null && right.payment() != null) {
                        out.collect(Outcome.paid(left.booking(), right.payment()));
                    }
                }
            }
        }
    }

    private WindowJoins() {}
}
