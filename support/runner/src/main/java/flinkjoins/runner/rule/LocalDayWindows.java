package flinkjoins.runner.rule;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

/** Windows of whole days that start at midnight in a zone. A fixed offset would be an hour out for half of the year. */
public final class LocalDayWindows extends SlidingEventTimeWindows {
    private static final long serialVersionUID = 1L;

    private final ZoneId zone;

    public LocalDayWindows(Duration size, Duration slide, ZoneId zone) {
        super(size.toMillis(), slide.toMillis(), 0);
        this.zone = zone;
    }

    @Override
    public Collection<TimeWindow> assignWindows(Object row, long time, WindowAssignerContext context) {
        long local = time
                + 1_000L * zone.getRules().getOffset(Instant.ofEpochMilli(time)).getTotalSeconds();
        return super.assignWindows(row, local, context).stream()
                .map(window -> new TimeWindow(midnight(window.getStart()), midnight(window.getEnd())))
                .toList();
    }

    private long midnight(long local) {
        return LocalDate.ofInstant(Instant.ofEpochMilli(local), ZoneOffset.UTC)
                .atStartOfDay(zone)
                .toInstant()
                .toEpochMilli();
    }
}
