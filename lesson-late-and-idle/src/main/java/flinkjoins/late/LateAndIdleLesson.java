package flinkjoins.late;

import static flinkjoins.late.Job.intervalJoin;
import static flinkjoins.late.Job.lenientJoin;
import static flinkjoins.late.Job.windowJoin;
import static flinkjoins.late.WindowJoins.DAYS;
import static flinkjoins.late.WindowJoins.DAYS_IN_CHINA;
import static flinkjoins.late.WindowJoins.TEN_SECONDS;

import flinkjoins.common.run.Lesson;
import java.time.Duration;
import java.util.List;

/** Ways in which a join falls silent, loses rows or pairs the wrong ones, each beside its cures. */
public final class LateAndIdleLesson {
    private static final Job WINDOWS = windowJoin(TEN_SECONDS);
    private static final Job WITH_IDLENESS = WINDOWS.watermarks(Watermarks::idleAfter20Seconds);
    private static final Job INTERVAL = intervalJoin(Duration.ofSeconds(10), IntervalJoins::dropLateRows);
    private static final Job MEASURED = intervalJoin(Duration.ofSeconds(10), IntervalJoins::showState);

    static final List<Case> CASES = List.of(
            Case.broken("quiet", WINDOWS).cure("idleness", WITH_IDLENESS),
            Case.broken("both-quiet", WITH_IDLENESS).cure("clock", WINDOWS.watermarks(Watermarks::followingTheClock)),
            Case.broken("wakes-up", WITH_IDLENESS).cure("patience", WINDOWS.watermarks(Watermarks::idleAfterAMinute)),
            Case.broken("late-window", WINDOWS)
                    .cure("side-output", WINDOWS.join(WindowJoins::catchLateRows))
                    .cure("allowed-lateness", lenientJoin(Duration.ofSeconds(10))),
            Case.broken("late-interval", INTERVAL)
                    .cure("wider-interval", intervalJoin(Duration.ofHours(1), IntervalJoins::dropLateRows))
                    .cure("side-output", intervalJoin(Duration.ofSeconds(10), IntervalJoins::catchLateRows))
                    .cure("longer-delay", INTERVAL.watermarks(Watermarks::tenSecondsSlower)),
            Case.broken("stuck", MEASURED.watermarks(delay -> Watermarks.stuck()))
                    .cure("watermarks", MEASURED),
            Case.broken("future", WITH_IDLENESS)
                    .cure("no-idleness", WINDOWS)
                    .cure("cap", WINDOWS.watermarks(Watermarks::cappedAtArrival)),
            Case.broken("seconds", INTERVAL.watermarks(Watermarks::inSeconds)).cure("millis", INTERVAL),
            Case.broken("day", windowJoin(DAYS)).cure("offset", windowJoin(DAYS_IN_CHINA)));

    static final Lesson<Booking, Payment, Outcome, CaseOptions> LESSON = Lesson.onChosen(
                    CaseOptions::script, () -> new CaseOptions(CASES))
            .watermarksFor((delay, options) -> options.job().strategy().apply(delay))
            .join((bookings, payments, options) -> options.job().join().apply(bookings, payments));

    public static void main(String[] args) {
        LESSON.main(args);
    }

    private LateAndIdleLesson() {}
}
