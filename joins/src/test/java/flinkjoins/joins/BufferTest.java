package flinkjoins.joins;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.junit.jupiter.api.Test;

/** Cases of a buffer on the heap that the random steps of {@link StoreTest} seldom reach. */
class BufferTest {

    private static StoreRig<String> onTheHeap() throws Exception {
        return new StoreRig<>("hashmap", 1, StringSerializer.INSTANCE, Memory.DEFAULT_SIZE, true);
    }

    private static List<String> rowsOf(String key, StoreRig<String> rig) throws Exception {
        List<String> values = new ArrayList<>();
        rig.tableOf(key).scan(rig.probe(key), -1, 1, row -> !values.add(row.value()));
        return values;
    }

    @Test
    void hotKeysWithOneHashGetOnlyTheirOwnRows() throws Exception {
        try (var rig = onTheHeap()) {
            rig.add("Aa", 0, "first");
            rig.add("BB", 0, "second");

            for (int read = 0; read < 500; read++) {
                assertThat(rowsOf("Aa", rig)).containsExactly("first");
                assertThat(rowsOf("BB", rig)).containsExactly("second");
            }
            assertThat(rig.tableOf("Aa").buffer.isReadOften()).isTrue();
        }
    }

    @Test
    void aKeyThatHadItsKeyGroupToItselfKeepsItsRowsWhenAnotherComes() throws Exception {
        try (var rig = onTheHeap()) {
            List<String> added = new ArrayList<>();
            for (int row = 0; row < 300; row++) {
                rig.add("first", 0, "row " + row);
                added.add("row " + row);
            }
            assertThat(rig.tableOf("second")).isSameAs(rig.tableOf("first"));
            assertThat(rowsOf("first", rig)).isEqualTo(added);
            assertThat(rowsOf("second", rig)).isEmpty();

            rig.add("second", 0, "its own");

            assertThat(rowsOf("first", rig)).isEqualTo(added);
            assertThat(rowsOf("second", rig)).containsExactly("its own");
        }
    }

    @Test
    void rowsThatWaitedAsObjectsAreRestoredInTheirOrderOfArrival() throws Exception {
        try (var rig = onTheHeap()) {
            List<String> added = new ArrayList<>();
            for (int row = 10; row < 99; row++) {
                // As if other key groups took the side over its limit for objects, and back.
                rig.store.lefts.bytes = row % 2 == 0 ? Memory.DEFAULT_SIZE : 0;
                rig.add("key", 0, "row " + row);
                added.add("row " + row);
            }
            rig.saveAndRestore(new Memory(Memory.DEFAULT_SIZE, true));

            assertThat(rowsOf("key", rig)).isEqualTo(added);
        }
    }

    @Test
    void keysThatAreHotInTurnLeaveNoLongListsBehind() throws Exception {
        try (var rig = onTheHeap()) {
            for (int time = 0; time < 100_000; time++) {
                rig.add("key " + time / 1_000, time, "value");
                if (time >= 1_000) {
                    rig.tableOf("").removeSome(time - 1_000);
                }
            }

            assertThat(rig.store.lefts.rows).isEqualTo(1_000);
            assertThat(rig.store.memory.buffered).isLessThan(500_000);
        }
    }
}
