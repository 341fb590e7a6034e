package flinkjoins.runner.rule;

import flinkjoins.rows.BadInputException;
import flinkjoins.rows.Durations;
import flinkjoins.runner.input.InputOptions;
import flinkjoins.runner.launch.OptionGroup;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.ProcessingTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingProcessingTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingProcessingTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import picocli.CommandLine.Option;

/** The windows that {@code --window} names. */
public final class WindowOptions extends OptionGroup {
    private static final Pattern WRITTEN = Pattern.compile("(tumbling|session):([^/]+)|sliding:([^/]+)/([^/]+)");
    private static final long MOST_OVERLAP = 1_000;
    private static final long DAY = Duration.ofDays(1).toMillis();

    @Option(
            names = "--window",
            paramLabel = "KIND:D",
            description =
                    "The windows: tumbling:20s or, where the join allows them," + " sliding:20s/5s or session:5s.")
    private String text;

    private final boolean tumblingOnly;

    private WindowOptions(String usual, boolean tumblingOnly) {
        this.text = usual;
        this.tumblingOnly = tumblingOnly;
    }

    /** Takes the windows to use if only other options are given, such as {@code tumbling:20s}. */
    public static WindowOptions anyKind(String usual) {
        return new WindowOptions(usual, false);
    }

    /** The options for a join that relies on each row being in exactly one window. */
    public static WindowOptions tumblingOnly(String usual) {
        return new WindowOptions(usual, true);
    }

    @Override
    protected void check() {
        if (!new WindowRule(inEventTime(), 0).isTumbling() && tumblingOnly) {
            throw new BadInputException("this lesson has tumbling windows only; write --window like tumbling:10s");
        }
    }

    public WindowAssigner<Object, TimeWindow> inEventTime() {
        return parse(false);
    }

    public WindowAssigner<Object, TimeWindow> inProcessingTime() {
        return parse(true);
    }

    private WindowAssigner<Object, TimeWindow> parse(boolean processingTime) {
        ZoneId zone = group(InputOptions.class).zone();
        try {
            Matcher written = WRITTEN.matcher(text.toLowerCase(Locale.ROOT));
            if (!written.matches()) {
                throw new BadInputException("write it like tumbling:20s, sliding:20s/5s or session:5s");
            }
            Duration size = positive(written.group(written.group(1) == null ? 3 : 2));
            if ("session".equals(written.group(1))) {
                return processingTime
                        ? ProcessingTimeSessionWindows.withGap(size)
                        : EventTimeSessionWindows.withGap(size);
            }
            return aligned(size, written.group(1) == null ? positive(written.group(4)) : size, zone, processingTime);
        } catch (BadInputException refusal) {
            throw refusal.at("--window " + text);
        }
    }

    private static WindowAssigner<Object, TimeWindow> aligned(
            Duration size, Duration slide, ZoneId zone, boolean processingTime) {
        if (slide.compareTo(size) > 0) {
            throw new BadInputException(
                    "rows between the windows would be lost; make the slide no longer than the size");
        } else if (size.dividedBy(slide) > MOST_OVERLAP) {
            throw new BadInputException("each row would be in more than 1,000 windows; make the slide longer");
        }
        boolean localDays = size.toMillis() % DAY == 0 && slide.toMillis() % DAY == 0 && !zone.equals(ZoneOffset.UTC);
        if (processingTime) {
            Duration offset = Duration.ofSeconds(
                    localDays ? -zone.getRules().getOffset(Instant.now()).getTotalSeconds() : 0);
            return size.equals(slide)
                    ? TumblingProcessingTimeWindows.of(size, offset)
                    : SlidingProcessingTimeWindows.of(size, slide, offset);
        } else if (localDays) {
            return new LocalDayWindows(size, slide, zone);
        }
        return size.equals(slide) ? TumblingEventTimeWindows.of(size) : SlidingEventTimeWindows.of(size, slide);
    }

    private static Duration positive(String text) {
        Duration duration = Durations.parse(text);
        if (duration.toMillis() <= 0) {
            throw new BadInputException("its durations must be above zero");
        }
        return duration;
    }
}
