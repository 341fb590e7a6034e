package flinkjoins.multiway.metrics;

import org.jspecify.annotations.Nullable;

/**
 * What one subtask of a join reports.
 *
 * @param rowsIn Flink's {@code numRecordsIn}
 * @param rowsHeld the sum of the join's own counts of the rows in its state
 * @param watermarkLag how far Flink's {@code currentInputWatermark} is behind the clock; null if there is none yet
 */
public record SubtaskMetrics(
        String join,
        int subtask,
        long rowsIn,
        long rowsHeld,
        @Nullable String watermarkLag) {}
