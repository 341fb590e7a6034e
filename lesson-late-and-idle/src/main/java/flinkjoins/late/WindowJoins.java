package flinkjoins.late;

import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** Three ways to pair a guest's bookings and payments within a window. They differ in what becomes of a late row. */
public final class WindowJoins {
    public static final TumblingEventTimeWindows TEN_SECONDS = TumblingEventTimeWindows.of(Duration.ofSeconds(10));
    public static final TumblingEventTimeWindows DAYS = TumblingEventTimeWindows.of(Duration.ofDays(1));

    /** Midnight in UTC+8 comes eight hours before midnight in UTC, so the offset is negative. */
    public static final TumblingEventTimeWindows DAYS_IN_CHINA =
            TumblingEventTimeWindows.of(Duration.ofDays(1), Duration.ofHours(-8));

    public static DataStream<Outcome> dropLateRows(
            DataStream<Booking> bookings, DataStream<Payment> payments, TumblingEventTimeWindows windows) {
        return bookings.join(payments)
                .where(Booking::guest)
                .equalTo(Payment::guest)
                .window(windows)
                .apply(Outcome::paid);
    }

    public static DataStream<Outcome> allowLateRows(
            DataStream<Booking> bookings, DataStream<Payment> payments, Duration lateness) {
        return bookings.join(payments)
                .where(Booking::guest)
                .equalTo(Payment::guest)
                .window(TEN_SECONDS)
                .allowedLateness(lateness)
                .apply(Outcome::paid);
    }

    public static DataStream<Outcome> catchLateRows(DataStream<Booking> bookings, DataStream<Payment> payments) {
        OutputTag<Outcome> late = new OutputTag<>("late rows") {};
        SingleOutputStreamOperator<Outcome> pairs = bookings.map(Outcome::ofBooking)
                .union(payments.map(Outcome::ofPayment))
                .keyBy(Outcome::guest)
                .window(TEN_SECONDS)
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
