package flinkjoins.joins;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.typeutils.base.MapSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Weighs the whole heap, so it needs a JVM in which no other test has run. */
@Tag("exhaustive")
class HeapTest {

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void heapStaysWithinTheCacheSizeAndFourBytesARow(boolean mixedSizes) throws Exception {
        long cacheSize = 4 << 20;
        int rows = 30_000;
        var maps = new MapSerializer<>(StringSerializer.INSTANCE, StringSerializer.INSTANCE);
        try (var rig = new StoreRig<>("rocksdb", 128, maps, cacheSize, false)) {
            rig.add("warm-up", 0, Map.of());
            long before = liveHeap();
            long most = 0;
            for (int time = 0; time < rows; time++) {
                Map<String, String> row = new HashMap<>();
                for (int entry = 0; entry < (mixedSizes ? 1 : 30); entry++) {
                    row.put("t" + entry, mixedSizes && time % 500 == 0 ? "#".repeat(200_000) : "v" + entry);
                }
                rig.add("key " + time / 2, time, row);
                // Rows that are read often are kept as objects, both in the buffers and in the cached pages.
                String key = "key " + time / (time % 2 == 0 ? 2 : 5);
                for (int read = 0; read < 5; read++) {
                    rig.tableOf(key)
                            .scan(
                                    rig.probe(key),
                                    -1,
                                    time,
                                    found -> found.value().isEmpty());
                }
                most = time % 10_000 == 9_999 ? Math.max(most, liveHeap() - before) : most;
            }

            assertThat(most).isBetween(cacheSize / 2, cacheSize + 4L * rows);
        }
    }

    /** The serial collector leaves some garbage in place, except on every fourth collection. */
    private static long liveHeap() {
        long least = Long.MAX_VALUE;
        for (int collection = 0; collection < 4; collection++) {
            System.gc();
            least = Math.min(
                    least,
                    ManagementFactory.getMemoryPoolMXBeans().stream()
                            .filter(pool -> pool.getType() == MemoryType.HEAP)
                            .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                            .sum());
        }
        return least;
    }
}
