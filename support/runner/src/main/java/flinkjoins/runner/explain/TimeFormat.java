package flinkjoins.runner.explain;

import flinkjoins.runner.rule.TracedRow;
import flinkjoins.runner.source.Report;
import flinkjoins.runner.source.RunSetup;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes times for people. The first one sets the day, and only times on other days show their date. */
public final class TimeFormat {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);

    private final RunSetup setup;
    private @Nullable LocalDate day;

    public TimeFormat(RunSetup setup) {
        this.setup = setup;
    }

    String format(long time) {
        LocalDateTime local = at(time);
        return local.toLocalDate().equals(day) ? TIME.format(local) : local.toLocalDate() + " " + TIME.format(local);
    }

    String watermark(long time) {
        return time == Long.MIN_VALUE ? "none yet" : time == Long.MAX_VALUE ? "end of input" : format(time);
    }

    /** Sets the day, if it is not yet set, and says which it is. */
    String startAt(long time) {
        day = day == null ? at(time).toLocalDate() : day;
        return "times are on " + day + ", " + (setup.zone().equals(ZoneOffset.UTC) ? "UTC" : setup.zone());
    }

    String describe(TracedRow row) {
        return row.label() + " at " + format(row.time());
    }

    /** The line that names a late row. */
    public String late(Report.Arrived arrived) {
        return describe(arrived.row()) + ": " + whyLate(arrived);
    }

    String whyLate(Report.Arrived arrived) {
        int input = arrived.row().input();
        return "it was late, as the watermark of the "
                + (setup.pace().isStepwise() ? "join" : setup.input(input).plural())
                + " had already reached " + watermark(arrived.watermark())
                + (setup.rule().dropsLateRows(input) ? "" : "; the join still uses it");
    }

    private LocalDateTime at(long time) {
        return LocalDateTime.ofInstant(Instant.ofEpochMilli(time), setup.zone());
    }
}
