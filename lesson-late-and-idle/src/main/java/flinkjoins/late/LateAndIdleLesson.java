package flinkjoins.late;

import flinkjoins.runner.Lesson;
import flinkjoins.runner.input.LessonInput;
import java.util.List;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Ways in which a join falls silent, loses rows or pairs the wrong ones, each beside its cures. */
public final class LateAndIdleLesson {

    public static void main(String[] args) {
        // The environment: a small Flink inside this JVM. It gets one row at a time, and its inputs stay open.
        CaseOptions options = new CaseOptions(CASES);
        Lesson lesson = Lesson.start(args, options);
        lesson.stepByStep();
        Variant job = options.variant();

        // Two sources, each with its own timestamps and watermarks. Watermarks.java has the strategies.
        LessonInput<Booking> left = Scripts.bookings(options.script());
        LessonInput<Payment> right = Scripts.payments(options.script());
        DataStream<Booking> bookings = lesson.read(left, job.watermarks().of(lesson.maxDelay(left)));
        DataStream<Payment> payments = lesson.read(right, job.watermarks().of(lesson.maxDelay(right)));

        // The join, from WindowJoins.java or IntervalJoins.java, and a sink that prints its results.
        lesson.print(job.join().of(bookings, payments), Scripts.AS_JSON);

        // So far the job has only been described. This runs it.
        lesson.execute();
    }

    private static final Variant WINDOWS = new Variant(Watermarks::usual, WindowJoins::dropLateRows);
    private static final Variant WITH_IDLENESS = WINDOWS.withWatermarks(Watermarks::idleAfter20Seconds);
    private static final Variant INTERVAL = WINDOWS.withJoin(IntervalJoins::dropLateRows);
    private static final Variant AN_HOUR = WINDOWS.withJoin(IntervalJoins::waitAnHour);
    private static final Variant MEASURED = WINDOWS.withJoin(IntervalJoins::showState);

    /** What --case and --cure choose from. The first case is the default. */
    static final List<Case> CASES = List.of(
            Case.broken("quiet", WINDOWS).cure("idleness", WITH_IDLENESS),
            Case.broken("both-quiet", WITH_IDLENESS)
                    .cure("clock", WINDOWS.withWatermarks(Watermarks::followingTheClock)),
            Case.broken("wakes-up", WITH_IDLENESS)
                    .cure("patience", WINDOWS.withWatermarks(Watermarks::idleAfterAMinute)),
            Case.broken("ended", AN_HOUR.withWatermarks(Watermarks::idleAfter20Seconds))
                    .cure("no-idleness", AN_HOUR),
            Case.broken("late-window", WINDOWS)
                    .cure("side-output", WINDOWS.withJoin(WindowJoins::catchLateRows))
                    .cure("allowed-lateness", WINDOWS.withJoin(WindowJoins::allowLateRows)),
            Case.broken("late-interval", INTERVAL)
                    .cure("wider-interval", AN_HOUR)
                    .cure("side-output", INTERVAL.withJoin(IntervalJoins::catchLateRows))
                    .cure("longer-delay", INTERVAL.withWatermarks(Watermarks::tenSecondsSlower)),
            Case.broken("stuck", MEASURED.withWatermarks(Watermarks::stuck)).cure("watermarks", MEASURED),
            Case.broken("future", WITH_IDLENESS)
                    .cure("no-idleness", WINDOWS)
                    .cure("cap", WINDOWS.withWatermarks(Watermarks::cappedAtArrival)),
            Case.broken("seconds", INTERVAL.withWatermarks(Watermarks::inSeconds))
                    .cure("millis", INTERVAL),
            Case.broken("day", WINDOWS.withJoin(WindowJoins::byDay))
                    .cure("offset", WINDOWS.withJoin(WindowJoins::byDayInChina)));

    private LateAndIdleLesson() {}
}
