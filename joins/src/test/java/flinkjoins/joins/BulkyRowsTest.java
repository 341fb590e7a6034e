package flinkjoins.joins;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.IntStream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.MemorySize;
import org.junit.jupiter.api.Test;

/** Rows are weighed by what Flink allocates to hand them over, which only a whole job can show. */
class BulkyRowsTest {
    private static final Set<Bulky> ALIVE = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    /** A megabyte as an object, and a few bytes serialized. */
    public static final class Bulky {
        public int key;

        final transient byte[] ballast = new byte[1 << 20];

        public Bulky() {
            ALIVE.add(this);
        }
    }

    @Test
    void waitingRowsStayAsObjectsOnlyWithinAnEighthOfTheCacheSize() throws Exception {
        var env = JobTest.environment(Configuration.fromMap(Map.of("state.backend.type", "rocksdb")));
        var left = JobTest.stream(
                        env, (key, t) -> 0, IntStream.range(0, 50).boxed().toList())
                .map(BulkyRowsTest::bulky);
        var right = JobTest.stream(env, (key, t) -> 0, List.of(-1));

        List<Integer> alive = IntervalJoin.of(left.keyBy(row -> row.key), right.keyBy(key -> key))
                .between(Duration.ZERO, Duration.ZERO)
                .leftOuter()
                .cacheSize(MemorySize.ofMebiBytes(160))
                .apply((row, none) -> countAlive())
                .executeAndCollect(1);

        // The first result comes while all the rows wait. Flink holds on to a few of its own.
        assertThat(alive.get(0)).isBetween(10, 25);
    }

    private static Bulky bulky(int key) {
        Bulky row = new Bulky();
        row.key = key;
        return row;
    }

    private static int countAlive() {
        System.gc();
        // The set's own size may still count rows that have just been collected.
        return ALIVE.toArray().length;
    }
}
