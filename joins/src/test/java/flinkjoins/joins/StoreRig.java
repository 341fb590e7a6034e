package flinkjoins.joins;

import java.io.IOException;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.runtime.state.StateBackendLoader;
import org.apache.flink.streaming.api.operators.StreamMap;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.function.FunctionWithException;

/** A {@link Store} with text keys on a real state backend, without a join around it. */
final class StoreRig<T> implements AutoCloseable {
    Store<T, String> store;

    private final KeyedOneInputStreamOperatorTestHarness<String, String, String> harness;
    private final TypeSerializer<T> rows;
    private final FunctionWithException<Memory, Store<T, String>, Exception> newStore;

    StoreRig(String backend, int keyGroups, TypeSerializer<T> rows, long cacheSize, boolean unlimited)
            throws Exception {
        this(
                new Configuration().set(StateBackendOptions.STATE_BACKEND, backend),
                keyGroups,
                rows,
                cacheSize,
                unlimited);
    }

    StoreRig(Configuration config, int keyGroups, TypeSerializer<T> rows, long cacheSize, boolean unlimited)
            throws Exception {
        this.rows = rows;
        harness = new KeyedOneInputStreamOperatorTestHarness<>(
                new StreamMap<String, String>(text -> text), text -> text, Types.STRING, keyGroups, 1, 0);
        harness.setStateBackend(
                StateBackendLoader.loadStateBackendFromConfig(config, getClass().getClassLoader(), null));
        harness.open();
        newStore = memory -> new Store<>(
                harness.getOperator().getKeyedStateBackend(),
                new KeyGroups(0, keyGroups, keyGroups),
                rows,
                StringSerializer.INSTANCE,
                memory,
                false);
        store = newStore.apply(new Memory(cacheSize, unlimited));
    }

    Table<T> tableOf(String key) throws IOException {
        return store.groupOf(key).left;
    }

    Row<String> probe(String key) throws IOException {
        return store.groupOf(key).right.newRow(key, 0, "");
    }

    /** Hands the row over as Flink does: as a copy that this thread has just decoded. */
    void add(String key, long time, T value) throws IOException {
        Table<T> table = tableOf(key);
        byte[] bytes = InstantiationUtil.serializeToByteArray(rows, value);
        store.memory.tare();
        table.add(table.arrival(key, time, InstantiationUtil.deserializeFromByteArray(rows, bytes)));
        tidy(key);
    }

    void tidy(String key) throws IOException {
        store.tidy(store.groupOf(key));
    }

    /** Goes on with nothing but what is in the backend. */
    void saveAndRestore(Memory memory) throws Exception {
        store.save();
        store = newStore.apply(memory);
        store.restore();
    }

    long pagesInBackend() {
        try (var pages = harness.getOperator().getKeyedStateBackend().getKeysAndNamespaces("pages")) {
            return pages.count();
        }
    }

    @Override
    public void close() throws Exception {
        harness.close();
    }
}
