package flinkjoins.broadcast;

import flinkjoins.common.model.Flight;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.api.operators.co.CoBroadcastWithNonKeyedOperator;
import org.apache.flink.streaming.util.AbstractStreamOperatorTestHarness;
import org.apache.flink.streaming.util.TwoInputStreamOperatorTestHarness;
import org.apache.flink.util.IOUtils;

/** The subtasks of a broadcast join, each under Flink's operator harness. */
final class Subtasks implements AutoCloseable {
    private static final int MAX_PARALLELISM = 8;
    private static final List<MapStateDescriptor<?, ?>> STATES =
            List.of(NameAtOnce.TABLE, NameWhenLoaded.STATUS, Exercise.NEXT);

    private final Supplier<NameAtOnce> function;
    private final List<TwoInputStreamOperatorTestHarness<Flight, AirlineChange, NamedFlight>> running =
            new ArrayList<>();
    private final List<NamedFlight> results = new ArrayList<>();

    Subtasks(Supplier<NameAtOnce> function) throws Exception {
        this.function = function;
        add(1).open();
    }

    /** A flight goes to one subtask, and a change to all. */
    void send(Object row) throws Exception {
        for (var subtask : running) {
            if (row instanceof AirlineChange change) {
                subtask.processElement2(change, 0);
            } else if (row instanceof Flight flight && flight.number() % running.size() == running.indexOf(subtask)) {
                subtask.processElement1(flight, 0);
            }
            results.addAll(subtask.extractOutputValues());
            subtask.getOutput().clear();
        }
    }

    /** Takes a checkpoint, and restores new functions from it. */
    void restart(int parallelism) throws Exception {
        int before = running.size();
        OperatorSubtaskState[] parts = new OperatorSubtaskState[before];
        for (int i = 0; i < before; i++) {
            parts[i] = running.get(i).snapshot(1, 0);
        }
        OperatorSubtaskState checkpoint = AbstractStreamOperatorTestHarness.repackageState(parts);
        close();
        for (int i = 0; i < parallelism; i++) {
            var subtask = add(parallelism);
            subtask.initializeState(AbstractStreamOperatorTestHarness.repartitionOperatorState(
                    checkpoint, MAX_PARALLELISM, before, parallelism, i));
            subtask.open();
        }
    }

    List<NamedFlight> results() {
        return results;
    }

    private TwoInputStreamOperatorTestHarness<Flight, AirlineChange, NamedFlight> add(int parallelism)
            throws Exception {
        var subtask = new TwoInputStreamOperatorTestHarness<>(
                new CoBroadcastWithNonKeyedOperator<>(function.get(), STATES),
                MAX_PARALLELISM,
                parallelism,
                running.size());
        subtask.setup(Types.POJO(NamedFlight.class).createSerializer(new SerializerConfigImpl()));
        running.add(subtask);
        return subtask;
    }

    @Override
    public void close() throws Exception {
        IOUtils.closeAll(running);
        running.clear();
    }
}
