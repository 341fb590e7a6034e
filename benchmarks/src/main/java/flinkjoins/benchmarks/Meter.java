package flinkjoins.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.MathUtils;
import org.jspecify.annotations.Nullable;

/**
 * Takes the results in the join's own task, where {@link Run} reads it from another thread.
 *
 * <p>Runs stop after different numbers of rows. To compare them, each result is filed under the row that decides it,
 * and there is a checksum for the first 1, 2, 4, 8… rows. One is final once the watermark has passed those rows.
 */
final class Meter extends AbstractStreamOperator<Long> implements OneInputStreamOperator<Long, Long> {
    private static final long serialVersionUID = 1L;

    static final long NO_PARTNER = -1;

    /** Reading the clock takes about as long as a join on the heap takes to emit a result. */
    private static final int RESULTS_PER_CLOCK_READING = 16;

    /** The meter of the job that opened last. Jobs run one at a time, in this JVM. */
    static final AtomicReference<@Nullable Meter> OPENED = new AtomicReference<>();

    /** How many results there were, and a sum of their hashes. */
    public record Checksum(long results, long sum) {}

    private final Shape shape;
    private final long watermarkDelay;
    private final long[] counts = new long[Long.SIZE];
    private final long[] sums = new long[Long.SIZE];
    private long results;
    private long lastResult;
    private long longestPause;
    private volatile long decidedRows;
    private volatile long firstFullCheckpoint = Long.MAX_VALUE;
    private volatile long completedCheckpoint;

    Meter(Shape shape, long watermarkDelay) {
        this.shape = shape;
        this.watermarkDelay = watermarkDelay;
    }

    /** One number that tells which rows met. */
    static long result(long left, long right) {
        return left << 32 | (right & 0xffffffffL);
    }

    @Override
    public void open() {
        OPENED.set(this);
    }

    @Override
    public void processElement(StreamRecord<Long> element) {
        long result = element.getValue();
        long left = result >> 32;
        long right = (int) result;
        long decidedBy = right == NO_PARTNER ? left + shape.upper() : Math.max(left, right);
        int power = Long.SIZE - Long.numberOfLeadingZeros(decidedBy);
        counts[power]++;
        sums[power] += MathUtils.longToIntWithBitMixing(result);
        if (results++ % RESULTS_PER_CLOCK_READING == 0) {
            long now = System.nanoTime();
            longestPause = longestPause(now);
            lastResult = now;
        }
    }

    @Override
    public void processWatermark(Watermark watermark) {
        // SQL's timers fire a millisecond after the interval's end.
        decidedRows = watermark.getTimestamp() + watermarkDelay - Input.START - 1;
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) {
        if (rows() >= shape.fullAfter()) {
            firstFullCheckpoint = Math.min(firstFullCheckpoint, checkpoint);
        }
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) {
        completedCheckpoint = checkpoint;
    }

    boolean hasFullCheckpoint() {
        return completedCheckpoint >= firstFullCheckpoint;
    }

    /** The rows that the join has taken, which leaves out those that wait in network buffers. */
    long rows() {
        return getContainingTask()
                .getEnvironment()
                .getMetricGroup()
                .getIOMetricGroup()
                .getNumRecordsInCounter()
                .getCount();
    }

    /** In nanoseconds, since the first result. A pause that has not ended counts too. */
    long longestPause(long now) {
        return lastResult == 0 ? 0 : Math.max(longestPause, now - lastResult);
    }

    /** The final checksums: the one at index i is for the first 2^i rows. */
    List<Checksum> checksums() {
        List<Checksum> checksums = new ArrayList<>();
        Checksum total = new Checksum(0, 0);
        for (int power = 0; 1L << power <= decidedRows; power++) {
            total = new Checksum(total.results + counts[power], total.sum + sums[power]);
            checksums.add(total);
        }
        return checksums;
    }
}
