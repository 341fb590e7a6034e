package flinkjoins.joins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.util.KeyedTwoInputStreamOperatorTestHarness;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

public class KeysTest {
    public enum Region {
        NORTH
    }

    public record Account(int id, Region region) {}

    public record StableAccount(int id, Region region) {
        @Override
        public boolean equals(Object other) {
            return other instanceof StableAccount that && id == that.id && region == that.region;
        }

        @Override
        public int hashCode() {
            return 31 * id + region.name().hashCode();
        }
    }

    /** Hashes as a key with an enum in it does, where the join cannot see the enum. */
    public record Fickle(int id) {
        static int jvm;

        @Override
        public boolean equals(Object other) {
            return other instanceof Fickle that && id == that.id;
        }

        @Override
        public int hashCode() {
            return id + jvm;
        }
    }

    public static final class WithoutEquals {
        public int id;

        /** What a class without this method inherits. */
        @Override
        public boolean equals(Object other) {
            return super.equals(other);
        }

        @Override
        public int hashCode() {
            return id;
        }
    }

    private static <K> KeyedTwoInputStreamOperatorTestHarness<K, Event, Event, String> harness(
            Class<K> type, KeySelector<Event, K> key, int keyGroups) throws Exception {
        KeyedStream<Event, K> rows =
                Rig.keyedStream(new StreamExecutionEnvironment()).keyBy(key, TypeInformation.of(type));
        TwoInputStreamOperator<Event, Event, String> join =
                Rig.operatorOf(AsOfJoin.of(rows, rows).apply(Event::pair));
        return new KeyedTwoInputStreamOperatorTestHarness<>(join, key, key, TypeInformation.of(type), keyGroups, 1, 0);
    }

    @Test
    void keyWithAnEnumInItIsRefusedUnlessItHashesByItself() throws Exception {
        assertThatThrownBy(() -> harness(Account.class, row -> new Account(1, Region.NORTH), 1))
                .hasMessageContainingAll("has an enum in it", "name()");

        try (var join = harness(StableAccount.class, row -> new StableAccount(1, Region.NORTH), 1)) {
            join.open();
            join.processElement1(new Event(1, 1, "a"), 1);
            join.processElement2(new Event(1, 1, "x"), 1);
            join.processBothWatermarks(new Watermark(2));
            assertThat(join.extractOutputValues()).containsExactly("a+x");
        }
    }

    @Test
    void keyWithoutEqualsIsRefused() throws Exception {
        try (var join = harness(WithoutEquals.class, row -> new WithoutEquals(), 1)) {
            join.open();

            assertThatThrownBy(() -> join.processElement1(new Event(1, 1, "a"), 1))
                    .hasMessageContainingAll("WithoutEquals", "is not equal to a copy of itself");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 128})
    void keyThatHashesDifferentlyAfterARestoreIsRefused(int keyGroups) throws Exception {
        OperatorSubtaskState saved;
        try (var join = harness(Fickle.class, row -> new Fickle(row.key()), keyGroups)) {
            join.open();
            join.processElement2(new Event(1, 1, "x"), 1);
            saved = join.snapshot(1, 1);
        }
        Fickle.jvm++;
        try (var join = harness(Fickle.class, row -> new Fickle(row.key()), keyGroups)) {
            join.initializeState(saved);

            assertThatThrownBy(join::open).hasMessageContainingAll("Fickle", "has another hashCode");
        }
    }
}
