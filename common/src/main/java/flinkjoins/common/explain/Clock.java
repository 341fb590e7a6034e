package flinkjoins.common.explain;

import flinkjoins.common.feed.Plan;
import flinkjoins.common.feed.Report;
import flinkjoins.common.rule.Mark;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes times for people. The first one sets the day, and only times on other days show their date. */
public final class Clock {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);

    private final ZoneId zone;
    private @Nullable LocalDate day;

    public Clock(ZoneId zone) {
        this.zone = zone;
    }

    String format(long time) {
        LocalDateTime local = at(time);
        return local.toLocalDate().equals(day) ? TIME.format(local) : local.toLocalDate() + " " + TIME.format(local);
    }

    /** Sets the day, if it is not yet set, and says which it is. */
    String startAt(long time) {
        day = day == null ? at(time).toLocalDate() : day;
        return "times are on " + day + ", " + (zone.equals(ZoneOffset.UTC) ? "UTC" : zone);
    }

    String describe(Mark row) {
        return row.label() + " at " + format(row.time());
    }

    /** The line that names a late row. */
    public String late(Report.Arrived arrived, Plan<?, ?> plan) {
        return describe(arrived.row()) + ": " + whyLate(arrived, plan);
    }

    String whyLate(Report.Arrived arrived, Plan<?, ?> plan) {
        String whose =
                plan.scripted() ? "join" : plan.kind(arrived.row().side()).plural();
        return "it was late, as the watermark of the " + whose + " had already reached " + format(arrived.watermark());
    }

    private LocalDateTime at(long time) {
        return LocalDateTime.ofInstant(Instant.ofEpochMilli(time), zone);
    }
}
