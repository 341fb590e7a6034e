package flinkjoins.window;

import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.triggers.TriggerResult;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

/** Fires a processing-time window when its time is up, or when both inputs have ended, whichever is first. */
final class ClockOrEndOfInput extends Trigger<Object, TimeWindow> {
    private static final long serialVersionUID = 1L;

    /** The watermark that Flink sends when an input ends. */
    private static final long END_OF_INPUT = Long.MAX_VALUE;

    @Override
    public TriggerResult onElement(Object row, long time, TimeWindow window, TriggerContext context) {
        context.registerProcessingTimeTimer(window.maxTimestamp());
        context.registerEventTimeTimer(END_OF_INPUT);
        return TriggerResult.CONTINUE;
    }

    @Override
    public TriggerResult onProcessingTime(long time, TimeWindow window, TriggerContext context) {
        return TriggerResult.FIRE_AND_PURGE;
    }

    @Override
    public TriggerResult onEventTime(long time, TimeWindow window, TriggerContext context) {
        return TriggerResult.FIRE_AND_PURGE;
    }

    @Override
    public void clear(TimeWindow window, TriggerContext context) {
        context.deleteProcessingTimeTimer(window.maxTimestamp());
        context.deleteEventTimeTimer(END_OF_INPUT);
    }

    @Override
    public boolean canMerge() {
        return true;
    }

    /** Sessions merge only when a row arrives, and {@link #onElement} then sets the merged window's timers. */
    @Override
    public void onMerge(TimeWindow window, OnMergeContext context) {}
}
