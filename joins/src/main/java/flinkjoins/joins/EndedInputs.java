package flinkjoins.joins;

import java.util.List;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.util.function.ThrowingConsumer;

/**
 * Keeps an input that has ended from moving time. Its last watermark is the end of time, and Flink passes over an idle
 * input; so once the other input paused, time would jump to its end and every later row would be late. Here an input
 * that has ended counts as idle, at the other input's watermark, until both have ended.
 */
final class EndedInputs {
    private final TwoInputStreamOperator<?, ?, ?> operator;
    private final List<ThrowingConsumer<Watermark, Exception>> toFlink;
    private final long[] watermarks = {Long.MIN_VALUE, Long.MIN_VALUE};

    EndedInputs(
            TwoInputStreamOperator<?, ?, ?> operator,
            ThrowingConsumer<Watermark, Exception> first,
            ThrowingConsumer<Watermark, Exception> second) {
        this.operator = operator;
        toFlink = List.of(first, second);
    }

    void advance(int input, Watermark watermark) throws Exception {
        watermarks[input] = Math.max(watermarks[input], watermark.getTimestamp());
        int ended = watermarks[0] == Long.MAX_VALUE ? 0 : 1;
        if (watermarks[input] != Long.MAX_VALUE) {
            toFlink.get(input).accept(watermark);
        }
        if (watermarks[ended] != Long.MAX_VALUE) {
            return;
        }
        if (watermarks[1 - ended] == Long.MAX_VALUE) {
            // An operator that is idle sends no watermark downstream.
            setStatus(input, WatermarkStatus.ACTIVE);
            toFlink.get(input).accept(watermark);
            toFlink.get(1 - input).accept(watermark);
        } else {
            toFlink.get(ended).accept(new Watermark(watermarks[1 - ended]));
            setStatus(ended, WatermarkStatus.IDLE);
        }
    }

    private void setStatus(int input, WatermarkStatus status) throws Exception {
        if (input == 0) {
            operator.processWatermarkStatus1(status);
        } else {
            operator.processWatermarkStatus2(status);
        }
    }
}
