package flinkjoins.runner.output;

import static java.util.Objects.requireNonNullElse;

import flinkjoins.runner.source.Report;
import flinkjoins.runner.source.RunSetup;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;

/** A stream that a job prints. */
public record ResultStream<T>(DataStream<T> stream, ResultFormat<? super T> format) {

    /** Whether the results show which rows were paired. */
    public boolean namesItsRows(RunSetup setup) {
        return new RowFinder(stream.getType().getTypeClass(), setup).findsPairs();
    }

    DataStream<Report.Result> lines(RunSetup setup) {
        // The last operator of a window join cannot be given a name in the usual way on Flink 1.20.
        Transformation<T> join = stream.getTransformation();
        if (join.getName().endsWith("Windows") && setup.streams().size() == 2) {
            join.setName(
                    "Join " + setup.input(0).plural() + " and " + setup.input(1).plural());
        }
        return stream.process(
                        new WriteLine<>(stream.getType().getTypeClass(), format, setup),
                        Types.POJO(Report.Result.class))
                .setParallelism(stream.getParallelism())
                .name("Write lines");
    }

    /** Writes a result's line in the join's own thread, so that its rows need not travel any further. */
    private static final class WriteLine<T> extends ProcessFunction<T, Report.Result> {
        private static final long serialVersionUID = 1L;

        private final Class<T> type;
        private final ResultFormat<? super T> format;
        private final RunSetup setup;
        private transient RowFinder finder;

        WriteLine(Class<T> type, ResultFormat<? super T> format, RunSetup setup) {
            this.type = type;
            this.format = format;
            this.setup = setup;
        }

        @Override
        public void open(OpenContext context) {
            finder = new RowFinder(type, setup);
        }

        @Override
        public void processElement(T result, Context context, Collector<Report.Result> out)
                throws ReflectiveOperationException {
            long time = format.sortTime(result, requireNonNullElse(context.timestamp(), Long.MAX_VALUE));
            out.collect(new Report.Result(
                    format.line(result, setup.zone()),
                    time,
                    finder.explainedRows(result, time),
                    finder.numbers(result)));
        }
    }
}
