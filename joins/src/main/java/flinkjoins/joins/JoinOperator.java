package flinkjoins.joins;

import flinkjoins.joins.KeyCache.Slot;
import flinkjoins.joins.Page.Row;
import java.io.Serializable;
import org.apache.flink.api.common.functions.JoinFunction;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.metrics.Counter;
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
 * Runs a join: turns late rows away, hands the others to the subclass with their key's state, and wakes each key when
 * it is due.
 *
 * <p>A row at exactly the watermark is on time, as in Flink's interval join. So time is <em>complete</em> only up to a
 * millisecond before the watermark, and that is the watermark which timers and the operators downstream see.
 */
@SuppressWarnings("NullAway.Init") // Flink calls initializeState and open first.
abstract class JoinOperator<K, L, R, O> extends AbstractUdfStreamOperator<O, JoinFunction<L, R, O>>
        implements TwoInputStreamOperator<L, R, O>, Triggerable<K, VoidNamespace> {
    private static final long serialVersionUID = 1L;

    private static final long DEFAULT_CACHE_BYTES = 32 << 20;

    record Settings<L, R>(
            TypeInformation<L> leftType,
            TypeInformation<R> rightType,
            @Nullable OutputTag<L> lateLeft,
            @Nullable OutputTag<R> lateRight,
            @Nullable MemorySize cacheSize)
            implements Serializable {}

    private final String stateName;
    private final Settings<L, R> settings;

    transient PageStore<L> leftPages;
    transient PageStore<R> rightPages;
    private transient KeyCache<K, L, R> cache;
    private transient InternalTimerService<VoidNamespace> timers;
    private transient SavedWatermarks savedWatermarks;
    private transient Counter lateLeftRows;
    private transient Counter lateRightRows;
    private transient TypeSerializer<L> leftSerializer;
    private transient TypeSerializer<R> rightSerializer;
    private transient TypeSerializer<O> resultSerializer;
    private transient StreamRecord<O> result;
    private transient boolean objectReuse;

    JoinOperator(String stateName, Settings<L, R> settings, JoinFunction<L, R, O> function) {
        super(function);
        this.stateName = stateName;
        this.settings = settings;
    }

    abstract void onLeft(KeyState<L, R> state, Row<L> left) throws Exception;

    abstract void onRight(KeyState<L, R> state, Row<R> right) throws Exception;

    /** The earliest complete time at which {@link #advance} has work to do, or {@link KeyState#NO_TIMER}. */
    abstract long due(KeyState<L, R> state);

    /** Emits and frees all that it can, given that every row up to and including {@code complete} has come. */
    abstract void advance(KeyState<L, R> state, long complete) throws Exception;

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        savedWatermarks = new SavedWatermarks(
                stateName + "-watermarks", context, getRuntimeContext().getTaskInfo());
    }

    @Override
    public void open() throws Exception {
        super.open();
        leftSerializer = getRuntimeContext().createSerializer(settings.leftType());
        rightSerializer = getRuntimeContext().createSerializer(settings.rightType());
        resultSerializer = config.getTypeSerializerOut(getUserCodeClassloader());
        result = new StreamRecord<>(null);
        objectReuse = getRuntimeContext().isObjectReuseEnabled();
        lateLeftRows = getMetricGroup().counter("numLateLeftRecords");
        lateRightRows = getMetricGroup().counter("numLateRightRecords");

        Budget budget = new Budget(cacheBytes());
        KeyedStateStore store = getKeyedStateStore();
        leftPages = new PageStore<>(stateName + "-left-pages", store, leftSerializer, budget);
        rightPages = new PageStore<>(stateName + "-right-pages", store, rightSerializer, budget);
        timers = getInternalTimerService(stateName + "-timers", VoidNamespaceSerializer.INSTANCE, this);
        ValueStateDescriptor<KeyState<L, R>> keys = new ValueStateDescriptor<>(
                stateName + "-keys", new KeyStateSerializer<>(leftSerializer, rightSerializer));
        cache = new KeyCache<>(getKeyedStateBackend(), store.getState(keys), timers, leftPages, rightPages, budget);
    }

    private long cacheBytes() {
        KeyedStateBackend<K> backend = getKeyedStateBackend();
        if (backend instanceof BatchExecutionKeyedStateBackend) {
            // In batch mode Flink holds one key's state at a time, so nothing may stay behind in the cache.
            return 0;
        }
        if (settings.cacheSize() != null) {
            return settings.cacheSize().getBytes();
        }
        return backend instanceof HeapKeyedStateBackend ? Long.MAX_VALUE : DEFAULT_CACHE_BYTES;
    }

    @Override
    public void processElement1(StreamRecord<L> record) throws Exception {
        if (isOnTime(record, "left", lateLeftRows, settings.lateLeft())) {
            Slot<K, L, R> slot = cache.current();
            onLeft(slot.state, new Row<>(record.getTimestamp(), own(record.getValue(), leftSerializer)));
            settle(slot, timers.currentWatermark());
        }
    }

    @Override
    public void processElement2(StreamRecord<R> record) throws Exception {
        if (isOnTime(record, "right", lateRightRows, settings.lateRight())) {
            Slot<K, L, R> slot = cache.current();
            onRight(slot.state, new Row<>(record.getTimestamp(), own(record.getValue(), rightSerializer)));
            settle(slot, timers.currentWatermark());
        }
    }

    private <T> boolean isOnTime(StreamRecord<T> record, String side, Counter lateRows, @Nullable OutputTag<T> tag) {
        long time = record.getTimestamp();
        if (time == Long.MIN_VALUE) {
            throw new IllegalArgumentException("A " + side + " row has no time stamp. This join works in event time:"
                    + " give both streams a WatermarkStrategy with a time stamp assigner.");
        }
        if (time > timers.currentWatermark() && !savedWatermarks.hadPassed(time, getCurrentKey())) {
            return true;
        }
        lateRows.inc();
        if (tag != null) {
            output.collect(tag, record);
        }
        return false;
    }

    @Override
    public void processWatermark(Watermark watermark) throws Exception {
        long time = watermark.getTimestamp();
        long complete = time == Long.MAX_VALUE ? time : plus(time, -1);
        for (Slot<K, L, R> slot = cache.nextDue(complete); slot != null; slot = cache.nextDue(complete)) {
            settle(slot, complete);
        }
        super.processWatermark(new Watermark(complete));
    }

    @Override
    public void onEventTime(InternalTimer<K, VoidNamespace> timer) throws Exception {
        Slot<K, L, R> slot = cache.current();
        slot.state.timer = KeyState.NO_TIMER;
        settle(slot, timers.currentWatermark());
    }

    @Override
    public void onProcessingTime(InternalTimer<K, VoidNamespace> timer) {
        throw new IllegalStateException("A join sets no processing-time timers");
    }

    private void settle(Slot<K, L, R> slot, long complete) throws Exception {
        long due = due(slot.state);
        if (due <= complete) {
            advance(slot.state, complete);
            due = due(slot.state);
        }
        cache.release(slot, due);
    }

    /** Flushes here because Flink may write the timers before it calls {@link #snapshotState}. */
    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) throws Exception {
        cache.flush();
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        savedWatermarks.save(timers.currentWatermark());
    }

    final void emit(@Nullable L left, @Nullable R right, long time) throws Exception {
        output.collect(result.replace(own(userFunction.join(left, right), resultSerializer), time));
    }

    /** With object reuse on, a neighbouring operator may change an object that it shares with this one. */
    private <T> T own(T value, TypeSerializer<T> serializer) {
        return objectReuse ? serializer.copy(value) : value;
    }

    /** Adds, and stops at the ends of time rather than overflow. */
    static long plus(long time, long millis) {
        long sum = time + millis;
        if (((time ^ sum) & (millis ^ sum)) < 0) {
            return millis < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        return sum;
    }
}
