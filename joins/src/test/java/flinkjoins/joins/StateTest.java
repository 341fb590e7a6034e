package flinkjoins.joins;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.reference.Reference;
import flinkjoins.reference.Reference.Stamped;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.typeutils.PojoField;
import org.apache.flink.api.java.typeutils.PojoTypeInfo;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StateTest {

    private static Rig.Join cached(String size) {
        return (left, right) -> IntervalJoin.of(left, right)
                .between(ofMillis(0), ofMillis(2))
                .fullOuter()
                .cacheSize(MemorySize.parse(size))
                .apply(Event::pair);
    }

    @ParameterizedTest
    @CsvSource({"hashmap, 0", "hashmap, 32mb", "rocksdb, 300kb"})
    void hotKeyFarOutOfOrderAgreesWithTheReference(String backend, String cacheSize) throws Exception {
        Random random = new Random(1);
        List<Stamped<Event>> left = new ArrayList<>();
        List<Stamped<Event>> right = new ArrayList<>();
        List<String> results = new ArrayList<>();
        try (Rig rig = new Rig(cached(cacheSize), backend, false)) {
            for (int now = 0; now < 10_000; now++) {
                Event row = new Event(0, now + random.nextInt(20_000), "#" + now);
                if (now % 10 == 0) {
                    rig.right(row);
                    right.add(new Stamped<>(0, row.time(), row));
                } else {
                    rig.left(row);
                    left.add(new Stamped<>(0, row.time(), row));
                }
                rig.watermark(now - now % 50);
                if (now % 3_000 == 0) {
                    results.addAll(rig.take());
                    rig.restart(1);
                }
            }
            rig.watermark(Long.MAX_VALUE);
            results.addAll(rig.take());
            assertThat(rig.stateSize()).isZero();
        }
        assertThat(results.stream().map(line -> line.split("@")[0]).sorted())
                .isEqualTo(new Reference<>(left, right, true, true)
                        .interval(0, 2).stream()
                                .map(pair -> Event.pair(pair.left(), pair.right()))
                                .sorted()
                                .toList());
    }

    @Test
    void heapSnapshotIsNotChangedByRowsThatComeWhileItIsWritten() throws Exception {
        try (Rig rig = new Rig(IntervalJoinTest.full(0, 0))) {
            List<String> unmatched = new ArrayList<>();
            for (int time = 0; time < 200; time++) {
                rig.left(new Event(0, time, "paged"));
                unmatched.add("paged+@" + time);
            }
            rig.left(new Event(1, 7, "inline"));
            unmatched.add("inline+@7");

            Callable<OperatorSubtaskState> writing = rig.beginCheckpoint();
            rig.right(new Event(0, 150, "x"));
            rig.right(new Event(1, 7, "y"));
            rig.left(new Event(0, 500, "later"));
            rig.watermark(100);
            rig.checkpoint();

            rig.restore(writing.call(), 1);
            rig.watermark(Long.MAX_VALUE);
            assertThat(rig.take()).containsExactlyInAnyOrderElementsOf(unmatched);
        }
    }

    @Test
    void rowsThatComeAndGoNeverReachTheBackend() throws Exception {
        Rig.Join asOf = (left, right) -> AsOfJoin.of(left, right)
                .maxAge(ofMillis(1))
                .cacheSize(MemorySize.parse("200kb"))
                .apply(Event::pair);
        for (Rig.Join join : List.of(cached("200kb"), asOf)) {
            try (Rig rig = new Rig(join)) {
                for (int round = 0; round < 600; round++) {
                    for (int i = 0; i < 10; i++) {
                        rig.left(new Event(round, round * 10L, "a".repeat(3_000)));
                        rig.right(new Event(round, round * 10L, "x"));
                    }
                    assertThat(rig.subtaskOf(0).numKeyedStateEntries()).isZero();
                    rig.watermark(round * 10L + 5);
                    rig.take();
                }
            }
        }
    }

    @Test
    void largeRowsOnTheHeapAreWrittenAsTheyComeAndNotLeftToTheCheckpoint() throws Exception {
        try (Rig rig = new Rig(IntervalJoinTest.full(0, 0))) {
            for (int key = 0; key < 500; key++) {
                rig.left(new Event(key, 1, "a".repeat(100_000)));
            }

            assertThat(rig.subtaskOf(0).numKeyedStateEntries()).isPositive();
            assertThat(rig.metric("numLeftBytesHeld")).isBetween(50_000_000L, 50_100_000L);
        }
    }

    @Test
    void metricsCountTheRowsAndBytesOfEachSideAndTheCacheHits() throws Exception {
        try (Rig rig = new Rig(cached("2mb"))) {
            // Together they fill the buffer, and are written as a run.
            rig.left("a".repeat(150_000), 1);
            rig.left("b".repeat(150_000), 2);
            rig.restart(1);
            rig.right("x", 2);
            rig.right("y", 2);
            rig.right("z", 2);

            assertThat(rig.metric("numLeftRowsHeld")).isEqualTo(2);
            assertThat(rig.metric("numRightRowsHeld")).isEqualTo(3);
            assertThat(rig.metric("numLeftBytesHeld")).isBetween(300_000L, 300_200L);
            assertThat(rig.metric("numRightBytesHeld")).isBetween(30L, 100L);
            assertThat(rig.metric("numCacheMisses"))
                    .as("a schedule, an index and two blocks")
                    .isEqualTo(4);
            assertThat(rig.metric("numCacheHits")).isPositive();

            rig.watermark(10);
            assertThat(rig.rowsHeld() + rig.metric("numLeftBytesHeld") + rig.metric("numRightBytesHeld"))
                    .isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void rowReadsAFewPagesHoweverManyRowsItsKeyHolds(int millisBetweenRows) throws Exception {
        OperatorSubtaskState state;
        try (Rig rig = new Rig(cached("32mb"), "rocksdb", false)) {
            for (int i = 0; i < 50_000; i++) {
                rig.left("a", i * millisBetweenRows);
            }
            state = rig.checkpoint();
        }
        try (Rig rig = new Rig(cached("0"), "rocksdb", false)) {
            rig.restore(state, 1);
            rig.left("wakes the join", 0);
            long before = rig.metric("numCacheMisses");
            rig.left("b", 25_000 * millisBetweenRows);
            rig.right("x", 30_000);
            assertThat(rig.take()).hasSize(3 * millisBetweenRows);
            assertThat(rig.metric("numCacheMisses") - before).isLessThan(8);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    void rowTypeCanGainAField(String backend) throws Exception {
        TypeInformation<Event> withoutTime = new PojoTypeInfo<>(
                Event.class,
                List.of(
                        new PojoField(Event.class.getDeclaredField("key"), Types.INT),
                        new PojoField(Event.class.getDeclaredField("name"), Types.STRING)));
        OperatorSubtaskState state;
        try (Rig old = new Rig(
                (left, right) -> AsOfJoinTest.maxAge(1_000)
                        .of(
                                left.map(row -> row, withoutTime).keyBy(Event::key),
                                right.map(row -> row, withoutTime).keyBy(Event::key)),
                backend,
                false)) {
            old.right("x", 1);
            old.right("y", 100);
            old.watermark(10);
            for (int time = 10; time < 110; time++) {
                old.left("a", time);
            }
            state = old.checkpoint();
        }
        try (Rig rig = new Rig(
                (left, right) -> AsOfJoin.of(left, right).apply((l, r) -> Event.pair(l, r) + " time=" + l.time()),
                backend,
                false)) {
            rig.restore(state, 1);
            rig.left("b", 200);
            rig.restart(1);
            rig.watermark(Long.MAX_VALUE);
            assertThat(rig.take())
                    .hasSize(101)
                    .startsWith("a+x time=0@10")
                    .endsWith("a+y time=0@109", "b+y time=200@200");
        }
    }
}
