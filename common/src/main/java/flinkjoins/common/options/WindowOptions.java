package flinkjoins.common.options;

import flinkjoins.common.rule.WindowRule;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a window join. */
public class WindowOptions extends Options {
    private final WindowAssigner<Object, TimeWindow> usual;
    private final WindowAssigner<Object, TimeWindow> live;

    @Option(
            names = "--window",
            paramLabel = "KIND:D",
            description = "Other windows than the lesson's own: tumbling:20s, sliding:20s/5s or session:5s.")
    private @Nullable String window;

    /** Takes the lesson's own windows, and those that it has with {@code --live}. */
    public WindowOptions(WindowAssigner<Object, TimeWindow> usual, WindowAssigner<Object, TimeWindow> live) {
        this.usual = usual;
        this.live = live;
    }

    public WindowAssigner<Object, TimeWindow> windows() {
        return window != null
                ? WindowChoice.parse(window, input.zone(), isProcessingTime())
                : input.isLive() ? live : usual;
    }

    @Override
    public boolean isProcessingTime() {
        return input.isLive() && !live.isEventTime();
    }

    @Override
    public WindowRule rule() {
        return new WindowRule(windows());
    }
}
