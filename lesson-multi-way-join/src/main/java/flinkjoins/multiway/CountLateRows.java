package flinkjoins.multiway;

import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.metrics.Counter;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** Counts the rows that are behind their own stream's watermark, and sends them to a side output. */
public final class CountLateRows<T> extends ProcessFunction<T, T> {
    private static final long serialVersionUID = 1L;

    private final OutputTag<T> lateRows;
    private transient Counter late;

    public CountLateRows(OutputTag<T> lateRows) {
        this.lateRows = lateRows;
    }

    @Override
    public void open(OpenContext context) {
        late = getRuntimeContext().getMetricGroup().counter("numLateRows");
    }

    @Override
    public void processElement(T row, Context context, Collector<T> out) {
        if (context.timestamp() <= context.timerService().currentWatermark()) {
            late.inc();
            context.output(lateRows, row);
        } else {
            out.collect(row);
        }
    }
}
