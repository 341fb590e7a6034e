package flinkjoins.joins;

import static org.apache.flink.streaming.util.AbstractStreamOperatorTestHarness.repackageState;
import static org.apache.flink.streaming.util.AbstractStreamOperatorTestHarness.repartitionOperatorState;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.RunnableFuture;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.checkpoint.StateObjectCollection;
import org.apache.flink.runtime.metrics.groups.AbstractMetricGroup;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.SnapshotResult;
import org.apache.flink.runtime.state.StateBackendLoader;
import org.apache.flink.runtime.state.StateObject;
import org.apache.flink.runtime.state.memory.MemCheckpointStreamFactory;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.OperatorSnapshotFutures;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.api.transformations.TwoInputTransformation;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.KeyedTwoInputStreamOperatorTestHarness;
import org.apache.flink.util.IOUtils;
import org.apache.flink.util.OutputTag;
import org.junit.platform.commons.support.ReflectionSupport;

/** Runs the subtasks of a join in Flink's test harness, so that a test decides the order of everything. */
final class Rig implements AutoCloseable {
    static final TypeInformation<Event> EVENT = TypeInformation.of(Event.class);
    static final OutputTag<Event> LATE_LEFT = new OutputTag<>("late-left", EVENT);
    static final OutputTag<Event> LATE_RIGHT = new OutputTag<>("late-right", EVENT);
    private static final int KEY_GROUPS = 8;

    /** A join, built through its public API. */
    interface Join {
        DataStream<String> of(KeyedStream<Event, Integer> left, KeyedStream<Event, Integer> right);
    }

    final List<KeyedTwoInputStreamOperatorTestHarness<Integer, Event, Event, String>> subtasks = new ArrayList<>();
    private Join join;
    private final String backend;
    private final boolean objectReuse;
    private final boolean unaligned;
    private long checkpoints;

    Rig(Join join) throws Exception {
        this(join, "hashmap", false);
    }

    Rig(Join join, String backend, boolean objectReuse) throws Exception {
        this(join, backend, objectReuse, false);
    }

    Rig(Join join, String backend, boolean objectReuse, boolean unaligned) throws Exception {
        this.unaligned = unaligned;
        this.join = join;
        this.backend = backend;
        this.objectReuse = objectReuse;
        addSubtask(1).open();
    }

    @SuppressWarnings("unchecked")
    static <L, R, O> TwoInputStreamOperator<L, R, O> operatorOf(DataStream<O> joined) {
        return ((TwoInputTransformation<L, R, O>) joined.getTransformation()).getOperator();
    }

    static KeyedStream<Event, Integer> keyedStream(StreamExecutionEnvironment env) {
        return env.fromSequence(0, 0).map(n -> new Event(0, n, ""), EVENT).keyBy(Event::key, Types.INT);
    }

    private KeyedTwoInputStreamOperatorTestHarness<Integer, Event, Event, String> addSubtask(int parallelism)
            throws Exception {
        StreamExecutionEnvironment env = new StreamExecutionEnvironment();
        TwoInputStreamOperator<Event, Event, String> operator = operatorOf(join.of(keyedStream(env), keyedStream(env)));
        var subtask = new KeyedTwoInputStreamOperatorTestHarness<>(
                operator, Event::key, Event::key, Types.INT, KEY_GROUPS, parallelism, subtasks.size());
        Configuration config = new Configuration().set(StateBackendOptions.STATE_BACKEND, backend);
        subtask.setStateBackend(
                StateBackendLoader.loadStateBackendFromConfig(config, getClass().getClassLoader(), null));
        if (objectReuse) {
            subtask.getExecutionConfig().enableObjectReuse();
        }
        subtask.getStreamConfig().setTypeSerializerOut(Types.STRING.createSerializer(new SerializerConfigImpl()));
        subtask.getStreamConfig().serializeAllConfigs();
        subtask.getEnvironment().getJobConfiguration().set(CheckpointingOptions.ENABLE_UNALIGNED, unaligned);
        subtask.setup();
        subtasks.add(subtask);
        return subtask;
    }

    KeyedTwoInputStreamOperatorTestHarness<Integer, Event, Event, String> subtaskOf(int key) {
        return subtasks.get(KeyGroupRangeAssignment.assignKeyToParallelOperator(key, KEY_GROUPS, subtasks.size()));
    }

    void left(Event row) throws Exception {
        subtaskOf(row.key()).processElement1(row, row.time());
    }

    void right(Event row) throws Exception {
        subtaskOf(row.key()).processElement2(row, row.time());
    }

    void left(String name, long time) throws Exception {
        left(new Event(0, time, name));
    }

    void right(String name, long time) throws Exception {
        right(new Event(0, time, name));
    }

    void watermark(long time) throws Exception {
        for (var subtask : subtasks) {
            subtask.processBothWatermarks(new Watermark(time));
        }
    }

    /** Takes what has come out since the last call: {@code a+x@5} for a result, {@code late-left a} for a late row. */
    List<String> take() {
        List<String> lines = new ArrayList<>();
        for (var subtask : subtasks) {
            subtask.extractOutputStreamRecords().forEach(r -> lines.add(r.getValue() + "@" + r.getTimestamp()));
            subtask.getOutput().clear();
            for (OutputTag<Event> tag : List.of(LATE_LEFT, LATE_RIGHT)) {
                var late = subtask.getSideOutput(tag);
                while (late != null && !late.isEmpty()) {
                    StreamRecord<Event> record = late.remove();
                    lines.add(tag.getId() + " " + record.getValue().name());
                }
            }
        }
        return lines;
    }

    /** A counter or gauge, summed over the subtasks. */
    long metric(String name) throws Exception {
        long sum = 0;
        for (var subtask : subtasks) {
            Map<?, ?> metrics = (Map<?, ?>) ReflectionSupport.tryToReadFieldValue(
                            AbstractMetricGroup.class.getDeclaredField("metrics"),
                            subtask.getOperator().getMetricGroup())
                    .get();
            sum += metrics.get(name) instanceof Gauge<?> gauge
                    ? (Long) gauge.getValue()
                    : ((Counter) metrics.get(name)).getCount();
        }
        return sum;
    }

    long rowsHeld() throws Exception {
        return metric("numLeftRowsHeld") + metric("numRightRowsHeld");
    }

    OperatorSubtaskState checkpoint() throws Exception {
        return beginCheckpoint().call();
    }

    /** Does the synchronous part of a checkpoint, and returns the part that Flink leaves to another thread. */
    Callable<OperatorSubtaskState> beginCheckpoint() throws Exception {
        checkpoints++;
        List<OperatorSnapshotFutures> begun = new ArrayList<>();
        for (var subtask : subtasks) {
            subtask.prepareSnapshotPreBarrier(checkpoints);
            begun.add(subtask.getOperator()
                    .snapshotState(
                            checkpoints,
                            0,
                            CheckpointOptions.forCheckpointWithDefaultLocation(),
                            new MemCheckpointStreamFactory(Integer.MAX_VALUE)));
        }
        return () -> {
            List<OperatorSubtaskState> states = new ArrayList<>();
            for (OperatorSnapshotFutures futures : begun) {
                states.add(OperatorSubtaskState.builder()
                        .setManagedKeyedState(finish(futures.getKeyedStateManagedFuture()))
                        .setManagedOperatorState(finish(futures.getOperatorStateManagedFuture()))
                        .build());
            }
            return repackageState(states.toArray(OperatorSubtaskState[]::new));
        };
    }

    private static <T extends StateObject> StateObjectCollection<T> finish(RunnableFuture<SnapshotResult<T>> future)
            throws Exception {
        future.run();
        return StateObjectCollection.singletonOrEmpty(future.get().getJobManagerOwnedSnapshot());
    }

    /** Takes a checkpoint, and starts new subtasks from it. */
    void restart(int parallelism) throws Exception {
        restore(checkpoint(), parallelism);
    }

    /** Takes a checkpoint, and starts another join from it. */
    void restartAs(Join other) throws Exception {
        join = other;
        restart(subtasks.size());
    }

    void restore(OperatorSubtaskState state, int parallelism) throws Exception {
        int before = subtasks.size();
        close();
        for (int i = 0; i < parallelism; i++) {
            var subtask = addSubtask(parallelism);
            subtask.initializeState(repartitionOperatorState(state, KEY_GROUPS, before, parallelism, i));
            subtask.open();
        }
    }

    /** The timers and the entries that the join has in Flink's keyed state, after a checkpoint. */
    long stateSize() throws Exception {
        checkpoint();
        long size = 0;
        for (var subtask : subtasks) {
            size += subtask.numEventTimeTimers();
            for (String state : List.of("directory", "pages")) {
                try (var entries = subtask.getOperator().getKeyedStateBackend().getKeysAndNamespaces(state)) {
                    size += entries.count();
                }
            }
        }
        return size;
    }

    @Override
    public void close() throws Exception {
        IOUtils.closeAll(subtasks);
        subtasks.clear();
    }
}
