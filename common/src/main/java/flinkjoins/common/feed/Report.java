package flinkjoins.common.feed;

import flinkjoins.common.rule.Mark;
import flinkjoins.common.rule.Side;
import java.io.IOException;
import java.io.Serializable;
import org.apache.flink.util.InstantiationUtil;
import org.jspecify.annotations.Nullable;

/** What a running job tells the program that started it. Reports travel as a Flink stream, so this works on a cluster too. */
public sealed interface Report extends Serializable {

    /** A line for standard error. */
    record Message(String text) implements Report {}

    /** The rows read so far, and the typed lines that were not rows. */
    record Counts(long left, long right, long bad) implements Report {}

    /** A row that is late or is being explained, with its own side's watermark before it. */
    record Arrived(Mark row, boolean late, long watermark) implements Report {}

    /** A side's watermark. It is {@code quiet} if no row that is being explained has moved it. */
    record Watermarked(Side side, long watermark, boolean idle, boolean quiet) implements Report {}

    /** One result. It names its rows only if it is being explained. */
    record Result(
            String json,
            long time,
            @Nullable Mark left,
            @Nullable Mark right) implements Report {}

    /** Lines for standard output, in UTF-8. */
    @SuppressWarnings("ArrayRecordComponent") // Reports are never compared, and text is slow to serialize.
    record Lines(byte[] text, int count) implements Report {}

    /** The join's own watermark: every result up to it has been reported. */
    record Settled(long watermark) implements Report {}

    default byte[] toBytes() throws IOException {
        return InstantiationUtil.serializeObject(this);
    }

    static Report of(byte[] bytes) throws IOException, ClassNotFoundException {
        return InstantiationUtil.deserializeObject(bytes, Report.class.getClassLoader());
    }
}
