package flinkjoins.multiway.metrics;

import static java.util.Objects.requireNonNull;

import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Takes a job's results, and emits in their place the metrics of the operators before it. */
final class ReadAtEnd<T> extends AbstractStreamOperator<String> implements OneInputStreamOperator<T, String> {
    private static final long serialVersionUID = 1L;

    private final String run;
    private final long moment;

    ReadAtEnd(String run, long moment) {
        this.run = run;
        this.moment = moment;
    }

    @Override
    public void processElement(StreamRecord<T> result) {}

    @Override
    public void processWatermark(Watermark mark) {}

    /** Flink calls this when every operator before it has finished. The timestamps keep the lines in order. */
    @Override
    public void finish() {
        long position = 0;
        for (String line : requireNonNull(Reporter.RUNS.get(run)).ofOperators(moment)) {
            output.collect(new StreamRecord<>(line, position++));
        }
    }
}
