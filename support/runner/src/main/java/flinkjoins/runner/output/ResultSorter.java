package flinkjoins.runner.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import flinkjoins.runner.input.Backlog;
import flinkjoins.runner.source.Pace;
import flinkjoins.runner.source.Report;
import flinkjoins.runner.source.RunSetup;
import java.io.ByteArrayOutputStream;
import java.nio.IntBuffer;
import java.util.Arrays;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/**
 * Puts the results of all subtasks into one order, by event time and then by content, and emits them as the watermark
 * passes. In a step-by-step run, they are emitted at the end of each step.
 */
final class ResultSorter extends AbstractStreamOperator<byte[]>
        implements OneInputStreamOperator<Report.Result, byte[]> {
    private static final long serialVersionUID = 1L;
    private static final int BATCH_BYTES = 32_768;

    private final Pace pace;
    private final boolean explained;
    private transient Backlog held;
    private transient ByteArrayOutputStream batch;
    private transient IntBuffer paired;
    private int batched;
    private long watermark = Long.MIN_VALUE;
    private long reported = Long.MIN_VALUE;
    private boolean stepHadResults;

    ResultSorter(RunSetup setup) {
        pace = setup.pace();
        explained = setup.focus() != null;
    }

    @Override
    public void open() {
        held = new Backlog();
        batch = new ByteArrayOutputStream();
        paired = IntBuffer.allocate(BATCH_BYTES / Integer.BYTES);
    }

    @Override
    public void processElement(StreamRecord<Report.Result> record) {
        Report.Result result = record.getValue();
        stepHadResults = true;
        if (result.rows() != null) {
            send(result);
        }
        if (result.numbers() != null && !paired.put(result.numbers()).hasRemaining()) {
            sendPaired();
        }
        held.add(result.time(), (result.line() + "\n").getBytes(UTF_8));
        if (!pace.ordersResults()) {
            release(Long.MAX_VALUE, true);
        }
    }

    @Override
    public void processWatermark(Watermark mark) {
        watermark = mark.getTimestamp();
        if (!pace.isStepwise()) {
            release(watermark, pace.isPrompt());
            if (explained && pace.isPrompt()) {
                settle();
            }
        }
    }

    @Override
    public void processWatermarkStatus(WatermarkStatus status) {}

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) {
        if (pace.isStepwise() && (stepHadResults || watermark != reported)) {
            finish();
        }
    }

    @Override
    public void finish() {
        release(Long.MAX_VALUE, true);
        sendPaired();
        settle();
    }

    @Override
    public void close() throws Exception {
        if (held != null) {
            held.close();
        }
        super.close();
    }

    private void sendPaired() {
        if (paired.position() > 0) {
            send(new Report.Paired(Arrays.copyOf(paired.array(), paired.position())));
            paired.clear();
        }
    }

    private void settle() {
        send(new Report.Settled(watermark));
        reported = watermark;
        stepHadResults = false;
    }

    private void release(long upTo, boolean flush) {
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

    private void flush() {
        send(new Report.Lines(batch.toByteArray(), batched));
        batch.reset();
        batched = 0;
    }

    private void send(Report report) {
        output.collect(new StreamRecord<>(report.toBytes()));
    }
}
