package flinkjoins.late;

import flinkjoins.runner.Lesson;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;

/** The exercise at the end of this lesson's README. */
public final class Exercise {

    /** Pairs rows in windows of ten seconds, takes rows that are up to ten seconds late, and emits each pair once. */
    public static DataStream<Outcome> pairOnce(DataStream<Booking> bookings, DataStream<Payment> payments) {
        return bookings.map(Outcome::ofBooking)
                .union(payments.map(Outcome::ofPayment))
                .keyBy(Outcome::guest)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                .allowedLateness(Duration.ofSeconds(10))
                // Your turn: this function emits all of a window's pairs again for each late row.
                .process(new WindowJoins.PairAll());
    }

    /** Runs your answer on the script of case 2. It takes --explain, --left, --right and the other options of every lesson. */
    public static void main(String[] args) {
        run(Exercise::pairOnce, args);
    }

    static void run(Variant.Join answer, String[] args) {
        Lesson lesson = Lesson.start(args);
        lesson.stepByStep();
        DataStream<Booking> bookings =
                lesson.read(Scripts.bookings("late-window"), Watermarks.usual(Duration.ofSeconds(2)));
        DataStream<Payment> payments =
                lesson.read(Scripts.payments("late-window"), Watermarks.usual(Duration.ofSeconds(2)));
        lesson.print(answer.of(bookings, payments), Scripts.AS_JSON);
        lesson.execute();
    }

    private Exercise() {}
}
