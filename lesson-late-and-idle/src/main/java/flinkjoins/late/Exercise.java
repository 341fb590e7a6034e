package flinkjoins.late;

import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;

/** The exercise at the end of this lesson's README. */
public final class Exercise {

    /** Pairs rows in windows of ten seconds, takes rows that are up to ten seconds late, and emits each pair once. */
    public static DataStream<Outcome> pairOnce(DataStream<Booking> bookings, DataStream<Payment> payments) {
        return bookings.map(Outcome::ofBooking)
                .union(payments.map(Outcome::ofPayment))
                .keyBy(Outcome::guest)
                .window(WindowJoins.TEN_SECONDS)
                .allowedLateness(Duration.ofSeconds(10))
                // Your turn: this function emits all of a window's pairs again for each late row.
                .process(new WindowJoins.PairAll());
    }

    private Exercise() {}
}
