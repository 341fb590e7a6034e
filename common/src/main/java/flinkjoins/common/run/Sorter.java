package flinkjoins.common.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import flinkjoins.common.feed.Backlog;
import flinkjoins.common.feed.Plan;
import flinkjoins.common.feed.Report;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/**
 * Puts the results of all subtasks into one order, by event time and then by content, and lets them go as the watermark
 * passes. Typed input has no order to repeat, so its results go at once. A script's go step by step.
 */
final class Sorter extends AbstractStreamOperator<byte[]> implements OneInputStreamOperator<Report.Result, byte[]> {
    private static final long serialVersionUID = 1L;
    private static final int BATCH_BYTES = 32_768;

    private final boolean scripted;
    private final boolean typed;
    private final boolean watched;
    private final boolean explained;
    private transient Backlog held;
    private transient ByteArrayOutputStream batch;
    private int batched;
    private long watermark = Long.MIN_VALUE;
    private long reported = Long.MIN_VALUE;
    private boolean stepHadResults;

    Sorter(Plan<?, ?> plan) {
        scripted = plan.scripted();
        typed = plan.isTyped();
        watched = plan.isLive();
        explained = plan.focus() != null;
    }

    @Override
    public void open() {
        held = new Backlog();
        batch = new ByteArrayOutputStream();
    }

    @Override
    public void processElement(StreamRecord<Report.Result> record) throws IOException {
        Report.Result result = record.getValue();
        stepHadResults = true;
        if (result.left() != null || result.right() != null) {
            send(result);
        }
        held.add(result.time(), (result.json() + "\n").getBytes(UTF_8));
        if (typed && !scripted) {
            release(Long.MAX_VALUE, true);
        }
    }

    @Override
    public void processWatermark(Watermark mark) throws IOException {
        watermark = mark.getTimestamp();
        if (!scripted) {
            release(watermark, watched);
            if (explained && watched) {
                settle();
            }
        }
    }

    @Override
    public void processWatermarkStatus(WatermarkStatus status) {}

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) throws IOException {
        if (scripted && (stepHadResults || watermark != reported)) {
            finish();
        }
    }

    @Override
    public void finish() throws IOException {
        release(Long.MAX_VALUE, true);
        settle();
    }

    @Override
    public void close() throws Exception {
        if (held != null) {
            held.close();
        }
        super.close();
    }

    private void settle() throws IOException {
        send(new Report.Settled(watermark));
        reported = watermark;
        stepHadResults = false;
    }

    private void release(long upTo, boolean flush) throws IOException {
        for (byte[] line = held.poll(upTo); line != null; line = held.poll(upTo)) {
            batch.writeBytes(line);
            batched++;
            if (batch.size() >= BATCH_BYTES) {
                flush();
            }
        }
        if (flush && batched > 0) {
            flush();
        }
    }

    private void flush() throws IOException {
        send(new Report.Lines(batch.toByteArray(), batched));
        batch.reset();
        batched = 0;
    }

    private void send(Report report) throws IOException {
        output.collect(new StreamRecord<>(report.toBytes()));
    }
}
