package flinkjoins.joins;

import org.apache.flink.api.common.functions.Function;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.runtime.state.heap.HeapKeyedStateBackend;
import org.apache.flink.streaming.api.operators.AbstractUdfStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.api.operators.sorted.state.BatchExecutionKeyedStateBackend;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * Runs a join in Flink: turns late rows away, hands the others to the {@link Rules}, and saves and restores the
 * {@link Store}. Its inputs are the user's rows, or those rows with their {@link ArrivalOrder numbers}.
 */
@SuppressWarnings("NullAway.Init") // Flink calls initializeState and open first.
final class JoinOperator<L, R, O> extends AbstractUdfStreamOperator<O, Function>
        implements TwoInputStreamOperator<Object, Object, O>, Triggerable<Object, VoidNamespace> {
    private static final long serialVersionUID = 2L;

    final JoinSettings<L, R> settings;

    private transient KeyGroups own;
    private transient StateHeader<L, R> header;
    private transient SavedWatermarks savedWatermarks;
    private transient Store<L, R> store;
    private transient Rules<L, R> rules;
    private transient Progress<L, R> progress;
    private transient EndedInputs inputs;
    private transient InternalTimerService<VoidNamespace> timers;
    private transient Counter lateLeftRows;
    private transient Counter lateRightRows;

    /** Batch mode brings all of a key's rows together, and has no state backend that could hold pages. */
    private transient boolean batch;

    private transient ArrivalOrder<L> batchLeft;
    private transient ArrivalOrder<R> batchRight;

    JoinOperator(JoinSettings<L, R> settings, Function function) {
        super(function);
        this.settings = settings;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        boolean hasKeyedState = getContainingTask()
                .getEnvironment()
                .getTaskStateManager()
                .getSubtaskJobManagerRestoredState(getOperatorID())
                .filter(state -> state.getManagedKeyedState().hasState())
                .isPresent();
        own = KeyGroups.of(getRuntimeContext().getTaskInfo());
        header = new StateHeader<>(
                settings.spec(),
                context.getOperatorStateStore(),
                hasKeyedState,
                getRuntimeContext().createSerializer(settings.leftType()),
                getRuntimeContext().createSerializer(settings.rightType()),
                getUserCodeClassloader());
        savedWatermarks = new SavedWatermarks(
                settings.kind().watermarksName(),
                context.getOperatorStateStore(),
                own,
                settings.forgetSavedWatermark());
        super.initializeState(context);
    }

    @Override
    public void open() throws Exception {
        super.open();
        KeyedStateBackend<Object> backend = getKeyedStateBackend();
        boolean objectReuse = getRuntimeContext().isObjectReuseEnabled();
        batch = backend instanceof BatchExecutionKeyedStateBackend;
        batchLeft = new ArrivalOrder<>();
        batchRight = new ArrivalOrder<>();
        MemorySize size = settings.cacheSize();
        Memory memory = new Memory(
                size == null ? Memory.DEFAULT_SIZE : size.getBytes(),
                batch || (size == null && backend instanceof HeapKeyedStateBackend));
        store = new Store<>(backend, own, header.left.serializer(), header.right.serializer(), memory, objectReuse);
        TypeSerializer<O> copier = objectReuse ? config.getTypeSerializerOut(getUserCodeClassloader()) : null;
        rules = settings.rules().create(new Results<>(settings, userFunction, output, backend::setCurrentKey, copier));
        progress = new Progress<>(store, rules, settings.keepLeftTime(), super::processWatermark);
        if (getContainingTask().getEnvironment().getJobConfiguration().get(CheckpointingOptions.ENABLE_UNALIGNED)) {
            output = progress.giveWayTo(
                    getContainingTask().getMailboxExecutorFactory().createExecutor(config.getChainIndex()), output);
        }
        inputs = new EndedInputs(this, super::processWatermark1, super::processWatermark2);
        timers = getInternalTimerService(settings.kind().stateName + "-timers", VoidNamespaceSerializer.INSTANCE, this);
        addMetrics(getMetricGroup());
        if (!batch) {
            restore(backend);
            // This loads many classes, which would otherwise lengthen the first checkpoint's pause.
            header.save(own);
        }
        memory.tare();
    }

    private void addMetrics(MetricGroup metrics) {
        lateLeftRows = metrics.counter("numLateLeftRecords");
        lateRightRows = metrics.counter("numLateRightRecords");
        metrics.gauge("numLeftRowsHeld", () -> store.lefts.rows);
        metrics.gauge("numRightRowsHeld", () -> store.rights.rows);
        metrics.gauge("numLeftBytesHeld", () -> store.lefts.bytes);
        metrics.gauge("numRightBytesHeld", () -> store.rights.bytes);
        metrics.gauge("numCacheHits", () -> store.pages.hits);
        metrics.gauge("numCacheMisses", () -> store.pages.misses);
    }

    private void restore(KeyedStateBackend<Object> backend) throws Exception {
        store.restore();
        for (KeyGroup<L, R> group : store.groups) {
            group.left.migrate(header.left.earlier());
            group.right.migrate(header.right.earlier());
            // Time must pass the rows again if it starts afresh, or if passing them now means something else.
            if (rules.marksPassedRows() && (header.settingsChanged || savedWatermarks.of(group) == Long.MIN_VALUE)) {
                group.left.unmark();
                group.right.unmark();
                group.alarms.removeAll();
                group.tidy();
            }
        }
        if (header.isFormat1) {
            Format1.moveInto(store, settings.kind(), header, backend, getKeyedStateStore(), timers);
        }
    }

    @Override
    public void processElement1(StreamRecord<Object> record) throws Exception {
        long time = timeOf(record, "left");
        L value = valueOf(record, header.left);
        if (batch) {
            batchLeft.add(numberOf(record), value, time);
            return;
        }
        Object key = getCurrentKey();
        KeyGroup<L, R> group = store.groupOf(key);
        if (time > completeUpTo(group)) {
            rules.onLeft(group, group.left.arrival(key, time, value));
            progress.catchUp(group, time);
        } else {
            late(record.replace(value), lateLeftRows, settings.lateLeft());
        }
    }

    @Override
    public void processElement2(StreamRecord<Object> record) throws Exception {
        long time = timeOf(record, "right");
        R value = valueOf(record, header.right);
        if (batch) {
            batchRight.add(numberOf(record), value, time);
            return;
        }
        Object key = getCurrentKey();
        KeyGroup<L, R> group = store.groupOf(key);
        if (time > completeUpTo(group)) {
            rules.onRight(group, group.right.arrival(key, time, value));
        } else {
            rules.onLateRight(group, group.right.newRow(key, time, value), completeUpTo(group));
            late(record.replace(value), lateRightRows, settings.lateRight());
        }
        progress.catchUp(group, time);
    }

    private long completeUpTo(KeyGroup<L, R> group) {
        return Math.max(progress.complete(), savedWatermarks.of(group));
    }

    private static long timeOf(StreamRecord<?> record, String side) {
        if (record.getTimestamp() == Long.MIN_VALUE) {
            throw new IllegalArgumentException("A " + side + " row has no timestamp. This join works in event time:"
                    + " give both streams a WatermarkStrategy with a timestamp assigner.");
        }
        return record.getTimestamp();
    }

    @SuppressWarnings("unchecked")
    private <T> T valueOf(StreamRecord<Object> record, StateHeader.Side<T> side) {
        T value = (T) (settings.numbered() ? ((Tuple2<?, ?>) record.getValue()).f1 : record.getValue());
        // In batch mode the row is put aside as it is, and with object reuse Flink may fill it with the next one.
        return batch && getRuntimeContext().isObjectReuseEnabled()
                ? side.serializer().copy(value)
                : value;
    }

    /** Also has Flink call {@link #onEventTime} after the key's last row. */
    private long numberOf(StreamRecord<Object> record) {
        timers.registerEventTimeTimer(VoidNamespace.INSTANCE, Long.MAX_VALUE);
        return settings.numbered() ? (Long) ((Tuple2<?, ?>) record.getValue()).f0 : 0;
    }

    private <T> void late(StreamRecord<T> record, Counter lateRows, @Nullable OutputTag<T> tag) {
        lateRows.inc();
        if (tag != null) {
            output.collect(tag, record);
        }
    }

    /** In batch mode, joins the rows of the key that has just ended. */
    @Override
    public void onEventTime(InternalTimer<Object, VoidNamespace> timer) throws Exception {
        Object key = timer.getKey();
        KeyGroup<L, R> group = store.groupOf(key);
        batchRight.drainTo(row -> rules.onRight(group, group.right.newRow(key, row.getTimestamp(), row.getValue())));
        batchLeft.drainTo(row -> rules.onLeft(group, group.left.newRow(key, row.getTimestamp(), row.getValue())));
        progress.runOut(group);
    }

    @Override
    public void onProcessingTime(InternalTimer<Object, VoidNamespace> timer) {
        throw new IllegalStateException("A join sets no processing-time timers");
    }

    @Override
    public void processWatermark1(Watermark watermark) throws Exception {
        inputs.advance(0, watermark);
    }

    @Override
    public void processWatermark2(Watermark watermark) throws Exception {
        inputs.advance(1, watermark);
    }

    @Override
    public void processWatermark(Watermark watermark) throws Exception {
        if (batch) {
            super.processWatermark(watermark);
        } else {
            progress.advanceTo(watermark.getTimestamp());
        }
    }

    @Override
    public void finish() throws Exception {
        // A test harness finishes even an operator that has refused to open.
        if (progress != null) {
            progress.finish();
        }
        super.finish();
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        store.save();
        header.save(own);
        savedWatermarks.save(progress.complete());
    }
}
