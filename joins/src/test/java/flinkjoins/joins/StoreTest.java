package flinkjoins.joins;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The store against a plain list. */
class StoreTest {
    /** These have one hash. */
    private static final List<String> COLLIDING = List.of("AaAa", "AaBB", "BBAa", "BBBB");

    private record Listed(String key, long time, String value) {}

    @ParameterizedTest
    @MethodSource("flinkjoins.joins.RandomArrivalsTest#seeds")
    void answersAsAListDoes(int seed) throws Exception {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        int keys = List.of(1, 8, 500).get(random.nextInt(3));
        int times = List.of(3, 100, 100_000).get(random.nextInt(3));
        int longest = List.of(1, 300, 3_000, 20_000).get(random.nextInt(4));
        long cacheSize = List.of(0, 20_000, 2_000_000).get(random.nextInt(3));
        List<Listed> list = new ArrayList<>();
        Set<String> marked = new HashSet<>();
        try (var rig = new StoreRig<>(
                seed % 20 == 0 ? "rocksdb" : "hashmap", 1, StringSerializer.INSTANCE, cacheSize, seed % 3 == 1)) {
            for (int step = 0; step < 1_000; step++) {
                int number = random.nextInt(keys);
                String key = number < COLLIDING.size() ? COLLIDING.get(number) : "key " + number;
                long time = random.nextInt(times) + step / 10;
                int dice = random.nextInt(100);
                if (dice < 60) {
                    Listed row = new Listed(key, time, step + "#".repeat(random.nextInt(longest)));
                    rig.add(key, time, row.value);
                    list.add(
                            (int) list.stream()
                                    .filter(other -> other.time <= time)
                                    .count(),
                            row);
                } else if (dice == 60 && !list.isEmpty()) {
                    long upTo = list.get(random.nextInt(1 + list.size() / 8)).time;
                    for (long next = list.get(0).time; next != Table.NO_ROW && next <= upTo; ) {
                        rig.tableOf(key).removeSome(upTo);
                        rig.tidy(key);
                        next = rig.tableOf(key).earliestTime(false);
                    }
                    list.removeIf(row -> row.time <= upTo);
                } else if (dice < 98) {
                    Row<String> row = ask(rig, list, marked, key, time - 1 - random.nextInt(times), time, dice % 5);
                    if (row != null && random.nextBoolean()) {
                        marked.add(row.value());
                        row.mark();
                    } else if (row != null) {
                        String value = row.value();
                        list.removeIf(other -> other.value.equals(value));
                        row.remove();
                    }
                    rig.tidy(key);
                } else if (dice == 98) {
                    rig.store.save();
                } else {
                    // As from one state backend to another.
                    rig.saveAndRestore(new Memory(cacheSize, random.nextInt(3) == 0));
                }
                assertSameCountAndEarliestTimes(rig, list, marked);
            }
            for (Listed row : list) {
                Row<String> earliest = rig.tableOf("").earliest(false);
                assertThat(earliest.value()).isEqualTo(row.value);
                earliest.remove();
                rig.tidy("");
            }
            Memory memory = rig.store.memory;
            assertThat(List.of(rig.pagesInBackend(), rig.store.lefts.bytes, memory.decoded))
                    .containsOnly(0L);
            rig.store.save();
            assertThat(memory.buffered).isZero();
        }
    }

    private static void assertSameCountAndEarliestTimes(StoreRig<String> rig, List<Listed> list, Set<String> marked)
            throws Exception {
        assertThat(rig.store.lefts.rows).isEqualTo(list.size());
        assertThat(rig.tableOf("").earliestTime(false)).isEqualTo(list.isEmpty() ? Table.NO_ROW : list.get(0).time);
        assertThat(rig.tableOf("").earliestTime(true))
                .isEqualTo(list.stream()
                        .filter(row -> !marked.contains(row.value))
                        .mapToLong(Listed::time)
                        .findFirst()
                        .orElse(Table.NO_ROW));
    }

    /** Puts one of five questions to the table and to the list, and returns the row that answers it. */
    private static Row<String> ask(
            StoreRig<String> rig,
            List<Listed> list,
            Set<String> marked,
            String key,
            long after,
            long upTo,
            int question)
            throws Exception {
        Table<String> table = rig.tableOf(key);
        Row<String> probe = rig.probe(key);
        List<String> inRange = list.stream()
                .filter(row -> row.key.equals(key) && after < row.time && row.time <= upTo)
                .map(Listed::value)
                .toList();
        List<String> scanned = new ArrayList<>();
        table.scan(probe, after, upTo, row -> !scanned.add(row.value()));
        assertThat(scanned.stream().sorted())
                .isEqualTo(inRange.stream().sorted().toList());

        Row<String> row = switch (question) {
            case 0 -> table.earliest(false);
            case 1 -> table.earliest(true);
            case 2 -> table.first(probe, after, upTo, any -> true);
            case 3 -> table.first(probe, after, upTo, Row::isMarked);
            default -> table.last(probe, after, upTo);
        };
        Optional<String> expected = switch (question) {
            case 0 -> list.stream().map(Listed::value).findFirst();
            case 1 ->
                list.stream()
                        .map(Listed::value)
                        .filter(value -> !marked.contains(value))
                        .findFirst();
            case 2 -> inRange.stream().findFirst();
            case 3 -> inRange.stream().filter(marked::contains).findFirst();
            default -> inRange.stream().reduce((earlier, later) -> later);
        };
        assertThat(Optional.ofNullable(row).map(Row::value)).isEqualTo(expected);
        return row;
    }

    @ParameterizedTest
    @ValueSource(longs = {0, Memory.DEFAULT_SIZE})
    void frequentCheckpointsDoNotPilePagesUp(long cacheSize) throws Exception {
        try (var rig = new StoreRig<>("hashmap", 1, StringSerializer.INSTANCE, cacheSize, false)) {
            for (int row = 0; row < 5_000; row++) {
                rig.add("key " + row, row, "value");
                rig.store.save();
            }

            assertThat(rig.pagesInBackend())
                    .as("at least one for each row, if runs were not merged and logs not renewed")
                    .isLessThan(400);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {100_000, Memory.DEFAULT_SIZE})
    void replacedRowsDoNotPileUp(long cacheSize) throws Exception {
        Random random = new Random(1);
        try (var rig = new StoreRig<>("hashmap", 1, StringSerializer.INSTANCE, cacheSize, false)) {
            for (int time = 0; time < 50_000; time++) {
                // Most keys change seldom, so every run keeps a few rows for long.
                String key = "key " + random.nextInt(1 + random.nextInt(2_000));
                Row<String> old = rig.tableOf(key).last(rig.probe(key), -1, time);
                if (old != null) {
                    old.remove();
                }
                rig.add(key, time, "#".repeat(100));
            }

            assertThat(rig.store.lefts.bytes).isLessThan(rig.store.lefts.rows * 150 * 5 / 2);
        }
    }
}
