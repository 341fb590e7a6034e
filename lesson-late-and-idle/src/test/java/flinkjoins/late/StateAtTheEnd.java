package flinkjoins.late;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.Run;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.runtime.state.AbstractKeyedStateBackend;
import org.apache.flink.runtime.state.StateBackendFactory;
import org.apache.flink.runtime.state.hashmap.HashMapStateBackend;
import org.apache.flink.runtime.state.heap.HeapKeyedStateBackend;

/** Flink's heap state backend, which lets a test count what a finished job has left in it. */
public final class StateAtTheEnd implements StateBackendFactory<HashMapStateBackend> {
    private static final ConfigOption<String> RUN =
            ConfigOptions.key("test.run").stringType().noDefaultValue();
    private static final Map<String, List<AbstractKeyedStateBackend<?>>> BACKENDS = new ConcurrentHashMap<>();

    /** Runs a join on inputs that end, so that the last watermark closes every window. */
    static int entries(Variant.Join join) {
        String run = UUID.randomUUID().toString();
        BACKENDS.put(run, new CopyOnWriteArrayList<>());
        Run.Program program = Run.joining(
                Scripts.bookings("quiet"),
                Scripts.payments("quiet"),
                (bookings, payments) -> {
                    bookings.getExecutionEnvironment()
                            .configure(Configuration.fromMap(
                                    Map.of("state.backend.type", StateAtTheEnd.class.getName(), RUN.key(), run)));
                    return join.of(bookings, payments);
                },
                Scripts.AS_JSON);
        assertThat(Run.of(program, "").rows()).isNotEmpty();
        assertThat(BACKENDS.get(run)).isNotEmpty();
        return BACKENDS.remove(run).stream()
                .mapToInt(backend -> ((HeapKeyedStateBackend<?>) backend).numKeyValueStateEntries())
                .sum();
    }

    @Override
    public HashMapStateBackend createFromConfig(ReadableConfig config, ClassLoader loader) {
        return new Remembering(config.get(RUN));
    }

    private static final class Remembering extends HashMapStateBackend {
        private static final long serialVersionUID = 1L;

        private final String run;

        Remembering(String run) {
            this.run = run;
        }

        @Override
        public HashMapStateBackend configure(ReadableConfig config, ClassLoader loader) {
            return this;
        }

        @Override
        public <K> AbstractKeyedStateBackend<K> createKeyedStateBackend(KeyedStateBackendParameters<K> parameters)
                throws IOException {
            AbstractKeyedStateBackend<K> backend = super.createKeyedStateBackend(parameters);
            BACKENDS.get(run).add(backend);
            return backend;
        }
    }
}
