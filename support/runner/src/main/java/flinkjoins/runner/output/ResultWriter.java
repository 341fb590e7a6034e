package flinkjoins.runner.output;

import static java.util.Objects.requireNonNullElse;

import flinkjoins.runner.rule.TracedRow;
import flinkjoins.runner.source.Focus;
import flinkjoins.runner.source.Report;
import flinkjoins.runner.source.RunSetup;
import java.util.List;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;

/** Writes a result's line in the join's own thread, so that its rows need not travel any further. */
final class ResultWriter<T> extends ProcessFunction<T, Report.Result> {
    private static final long serialVersionUID = 1L;

    private final Class<T> type;
    private final ResultFormat<? super T> format;
    private final RunSetup setup;
    private transient RowFinder finder;

    ResultWriter(Class<T> type, ResultFormat<? super T> format, RunSetup setup) {
        this.type = type;
        this.format = format;
        this.setup = setup;
    }

    @Override
    public void open(OpenContext context) {
        finder = new RowFinder(type, setup);
    }

    @Override
    public void processElement(T result, Context context, Collector<Report.Result> out) throws IllegalAccessException {
        long time = format.sortTime(result, requireNonNullElse(context.timestamp(), Long.MAX_VALUE));
        Focus focus = setup.focus();
        TracedRow[] explained = null;
        if (focus != null) {
            List<TracedRow> rows = finder.rowsOf(result);
            if (rows.isEmpty()
                    ? focus.key() == null && focus.contains("", time)
                    : rows.stream().anyMatch(focus::contains)) {
                explained = rows.toArray(TracedRow[]::new);
            }
        }
        out.collect(new Report.Result(
                format.line(result, setup.zone()),
                time,
                explained,
                setup.countsReasons() ? finder.numbersOf(result) : null));
    }
}
