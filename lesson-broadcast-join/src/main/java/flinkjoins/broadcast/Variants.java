package flinkjoins.broadcast;

import flinkjoins.common.model.Flight;
import flinkjoins.rows.BadInputException;
import flinkjoins.runner.Lesson;
import flinkjoins.runner.launch.OptionGroup;
import java.util.Set;
import java.util.TreeSet;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;
import picocli.CommandLine.Option;

/** The lesson's join with {@code --naive} or {@code --copies}. */
public final class Variants extends OptionGroup {
    /** The codes in one subtask's copy of the table. */
    public record Copy(int subtask, String table) {}

    @Option(names = "--naive", description = "Do not wait for the table to load.")
    boolean naive;

    @Option(names = "--copies", description = "Have each subtask print its copy of the table, once it has loaded.")
    private boolean copies;

    @Override
    protected void check() {
        if (naive && copies) {
            throw new BadInputException("--copies waits for the table to load, and --naive does not; leave one out");
        }
    }

    DataStream<NamedFlight> join(DataStream<Flight> flights, DataStream<AirlineChange> airlines, Lesson lesson) {
        SingleOutputStreamOperator<NamedFlight> named = flights.connect(
                        airlines.broadcast(NameWhenLoaded.TABLE, NameWhenLoaded.STATUS))
                .process(naive ? new NameAtOnce() : new ShowCopy())
                .name("Name the airlines");
        if (copies) {
            lesson.print(named.getSideOutput(ShowCopy.COPIES));
        }
        return named;
    }

    private static final class ShowCopy extends NameWhenLoaded {
        private static final long serialVersionUID = 1L;
        private static final OutputTag<Copy> COPIES = new OutputTag<>("copies", Types.POJO(Copy.class));

        @Override
        public void processBroadcastElement(AirlineChange change, Context context, Collector<NamedFlight> out)
                throws Exception {
            super.processBroadcastElement(change, context, out);
            if (change.kind() == AirlineChange.Kind.LOADED) {
                Set<String> codes = new TreeSet<>();
                context.getBroadcastState(TABLE).entries().forEach(entry -> codes.add(entry.getKey()));
                int subtask = getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
                context.output(COPIES, new Copy(subtask, String.join(" ", codes)));
            }
        }
    }
}
