package flinkjoins.runner.output;

import flinkjoins.rows.BadInputException;
import flinkjoins.runner.source.InputStreams;
import flinkjoins.runner.source.Report;
import flinkjoins.runner.source.RunSetup;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;

/** The streams that a job prints. */
public final class ResultStreams {
    private record Printed<T>(DataStream<T> stream, ResultFormat<? super T> format) {
        DataStream<Report.Result> lines(RunSetup setup) {
            // The last operator of a window join cannot be given a name in the usual way on Flink 1.20.
            if (stream.getTransformation().getName().endsWith("Windows")
                    && setup.streams().size() == 2) {
                stream.getTransformation()
                        .setName("Join " + setup.input(0).plural() + " and "
                                + setup.input(1).plural());
            }
            return stream.process(
                            new ResultWriter<>(stream.getType().getTypeClass(), format, setup),
                            Types.POJO(Report.Result.class))
                    .setParallelism(stream.getParallelism())
                    .name("Write lines");
        }
    }

    private final List<Printed<?>> printed = new ArrayList<>();

    public <T> void add(DataStream<T> stream, ResultFormat<? super T> format) {
        printed.add(new Printed<>(stream, format));
    }

    public List<DataStream<?>> streams() {
        return printed.stream().<DataStream<?>>map(Printed::stream).toList();
    }

    public Optional<String> header() {
        return printed.stream().flatMap(each -> each.format.header().stream()).findFirst();
    }

    /** Whether the results show which rows were paired. */
    public boolean nameTheirRows(RunSetup setup) {
        return streams().stream()
                .anyMatch(stream -> new RowFinder(stream.getType().getTypeClass(), setup).findsPairs());
    }

    /** The lines of all streams in one order, as {@link Report}s. */
    public DataStream<byte[]> sorted(RunSetup setup) {
        DataStream<Report.Result> lines = printed.stream()
                .map(each -> each.lines(setup))
                .reduce(ResultStreams::union)
                .orElseThrow(
                        () -> new BadInputException("the job has no sink; call lesson.print before lesson.execute"));
        return InputStreams.chain(
                lines, "Sort results", PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO, new ResultSorter(setup));
    }

    private static <T> DataStream<T> union(DataStream<T> some, DataStream<T> more) {
        return some.union(more);
    }
}
