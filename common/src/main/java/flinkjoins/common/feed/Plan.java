package flinkjoins.common.feed;

import flinkjoins.common.data.RowKind;
import flinkjoins.common.model.Event;
import flinkjoins.common.rule.Rule;
import flinkjoins.common.rule.Side;
import java.io.Serializable;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the source needs to feed a join.
 *
 * @param focus the rows to report, if the run is being explained
 * @param keysInFocus their keys, as far as the survey of the files has found them
 * @param scripted whether Flink must be done with each row before it gets the next. It then judges lateness itself, and
 *     the inputs never end, so no final watermark fires what is still open.
 */
public record Plan<L extends Event, R extends Event>(
        Input<L> left,
        Input<R> right,
        WatermarkStrategy<Event> leftWatermarks,
        WatermarkStrategy<Event> rightWatermarks,
        Rule rule,
        @Nullable Focus focus,
        Set<String> keysInFocus,
        boolean scripted)
        implements Serializable {

    public RowKind<?> kind(Side side) {
        return side == Side.LEFT ? left.kind() : right.kind();
    }

    WatermarkStrategy<Event> watermarks(Side side) {
        return side == Side.LEFT ? leftWatermarks : rightWatermarks;
    }

    /** The time stamp that Flink knows a row by, and so the one that an explanation must go by. */
    public long timeOf(Side side, Event row) {
        return Watermarks.timeOf(Watermarks.assigner(watermarks(side)), row);
    }

    public boolean isLive() {
        return left.isLive() || right.isLive();
    }

    public boolean isTyped() {
        return left instanceof SocketInput || right instanceof SocketInput;
    }

    public boolean isAllFiles() {
        return left instanceof FileInput && right instanceof FileInput;
    }

    /** How far behind its side's own watermark the one that Flink gets must stay. */
    long slack() {
        boolean stragglers =
                Stream.of(left, right).anyMatch(input -> input instanceof FileInput<?> file && file.hasStragglers());
        return scripted ? 0 : rule.slack(stragglers);
    }
}
