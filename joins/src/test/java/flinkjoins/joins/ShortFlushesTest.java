package flinkjoins.joins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.rocksdb.CompressionType.LZ4_COMPRESSION;
import static org.rocksdb.CompressionType.NO_COMPRESSION;
import static org.rocksdb.CompressionType.SNAPPY_COMPRESSION;
import static org.rocksdb.CompressionType.ZSTD_COMPRESSION;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.configuration.Configuration;
import org.junit.jupiter.api.Test;
import org.rocksdb.RocksDB;

class ShortFlushesTest {

    @Test
    void everyFourMegabytesOfPagesBecomeAFileUntilTheFirstCheckpoint() throws Exception {
        // The harness has so little managed memory that RocksDB would flush by itself.
        Configuration config = Configuration.fromMap(
                Map.of("state.backend.type", "rocksdb", "state.backend.rocksdb.memory.managed", "false"));
        try (var rig = new StoreRig<>(config, 1, StringSerializer.INSTANCE, 0, false)) {
            ShortFlushes flushes = rig.store.pages.flushes;
            List<Integer> files = new ArrayList<>();
            for (int row = 0; row < 9; row++) {
                rig.add("key", row, "#".repeat(1 << 20));
                await().pollDelay(Duration.ZERO).atMost(Duration.ofMinutes(1)).until(() -> !flushes.isFlushing());
                files.add(flushes.filesWaiting());
            }

            assertThat(files).containsExactly(0, 0, 0, 1, 1, 1, 1, 2, 2);
            assertThat(rig.tableOf("key").earliest(false).value()).hasSize(1 << 20);
        }
    }

    @Test
    void heapBackendHasNothingToFlush() throws Exception {
        try (var rig = new StoreRig<>("hashmap", 1, StringSerializer.INSTANCE, 0, false)) {
            for (int row = 0; row < 20; row++) {
                rig.add("key", row, "#".repeat(1 << 20));
            }

            assertThat(rig.store.pages.flushes).isNull();
            assertThat(rig.tableOf("key").earliest(false).value()).hasSize(1 << 20);
        }
    }

    @Test
    void defaultCompressionIsLeftToCompactionWhereRocksDbAllowsIt() throws Exception {
        try (var rig = new StoreRig<>("rocksdb", 1, StringSerializer.INSTANCE, 0, false)) {
            assertThat(rig.store.pages.flushes.compression())
                    .isEqualTo(
                            RocksDB.rocksdbVersion().getMajor() == 6
                                    ? List.of(SNAPPY_COMPRESSION)
                                    : List.of(NO_COMPRESSION, LZ4_COMPRESSION));
        }
    }

    @Test
    void compressionThatTheUserHasChosenStays() throws Exception {
        Configuration config = Configuration.fromMap(Map.of(
                "state.backend.type", "rocksdb", "state.backend.rocksdb.compression.per.level", "ZSTD_COMPRESSION"));
        try (var rig = new StoreRig<>(config, 1, StringSerializer.INSTANCE, 0, false)) {
            assertThat(rig.store.pages.flushes.compression()).containsExactly(ZSTD_COMPRESSION);
        }
    }
}
