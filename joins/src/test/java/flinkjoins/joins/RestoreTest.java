package flinkjoins.joins;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Restores into a job that has changed, or from one that went wrong. */
class RestoreTest {
    private static final long MINUTE = 60_000;

    private static Rig.Join asOf(UnaryOperator<AsOfJoin<Integer, Event, Event>> settings) {
        return (left, right) ->
                settings.apply(AsOfJoin.of(left, right).leftOuter()).apply(Event::pair);
    }

    private static Rig.Join match(long upper) {
        return (left, right) -> MatchJoin.of(left, right)
                .between(Duration.ZERO, ofMillis(upper))
                .apply(Event::pair);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void watermarkFromTheFutureOrFromADrainDoesNotOutliveARestore(boolean drained) throws Exception {
        long now = System.currentTimeMillis();
        long future = Instant.now().plus(Duration.ofDays(5_000)).toEpochMilli();
        for (Rig.Join join : List.of(IntervalJoinTest.full(0, 0), match(0), asOf(settings -> settings))) {
            try (Rig rig = new Rig(join)) {
                rig.right("wrong", future);
                rig.watermark(drained ? Long.MAX_VALUE : future + 1);
                rig.restart(2);
                rig.left("a", now);
                rig.right("x", now);
                rig.watermark(now + 1);

                assertThat(rig.take()).containsExactly("a+x@" + now);
            }
        }
    }

    @Test
    void savedWatermarkCanBeForgotten() throws Exception {
        try (Rig rig = new Rig(asOf(settings -> settings))) {
            rig.watermark(100);
            rig.restartAs(asOf(AsOfJoin::forgetSavedWatermark));
            rig.right("x", 1);
            rig.left("a", 2);
            rig.watermark(3);

            assertThat(rig.take()).containsExactly("a+x@2");
        }
    }

    @Test
    void narrowerBoundsReachAQuietKey() throws Exception {
        try (Rig rig = new Rig(IntervalJoinTest.full(0, 60 * MINUTE))) {
            rig.left("a", 1_000);
            rig.restartAs(IntervalJoinTest.full(0, MINUTE));
            rig.watermark(10 * MINUTE);

            assertThat(rig.take()).containsExactly("a+@61000");
        }
    }

    @Test
    void newSettingsMatchRowsThatWereBothWaiting() throws Exception {
        Rig.Join picky = (left, right) -> MatchJoin.of(left, right)
                .between(ofMillis(-30), ofMillis(30))
                .where((l, r) -> false)
                .apply(Event::pair);
        try (Rig rig = new Rig(picky)) {
            rig.left("a", 1);
            rig.right("x", 10);
            rig.watermark(15);
            rig.restartAs(match(30));
            rig.watermark(16);

            assertThat(rig.take()).containsExactly("a+x@10");
        }
    }

    @Test
    void newMaximumAgeFreesQuietKeys() throws Exception {
        try (Rig rig = new Rig(asOf(settings -> settings))) {
            for (int key = 0; key < 10_000; key++) {
                rig.right(new Event(key, 1, "x"));
            }
            rig.watermark(10);
            rig.restartAs(asOf(settings -> settings.maxAge(Duration.ofHours(1))));
            assertThat(rig.rowsHeld()).isEqualTo(10_000);
            rig.watermark(24 * 60 * MINUTE);

            assertThat(rig.stateSize()).isZero();
        }
    }

    @Test
    void newMaximumAgeReachesARowThatWaitsForAVersion() throws Exception {
        try (Rig rig = new Rig(asOf(settings -> settings.direction(AsOfJoin.Direction.FORWARD)))) {
            rig.left("a", 1);
            rig.watermark(10);
            rig.restartAs(asOf(
                    settings -> settings.direction(AsOfJoin.Direction.FORWARD).maxAge(ofMillis(20))));
            rig.watermark(30);

            assertThat(rig.take()).containsExactly("a+@21");
            assertThat(rig.stateSize()).isZero();
        }
    }

    @Test
    void stateOfAnotherKindOfJoinIsRefused() throws Exception {
        try (Rig rig = new Rig(asOf(settings -> settings))) {
            rig.left("a", 1);

            assertThatThrownBy(() -> rig.restartAs(IntervalJoinTest.full(0, 0)))
                    .hasMessageContainingAll("saved by another kind of join (As-of join)", "new uid");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    void stateOfFlinksOwnJoinIsRefused(String backend) throws Exception {
        Rig.Join builtIn = (left, right) -> left.intervalJoin(right)
                .between(Duration.ZERO, Duration.ZERO)
                .process(new RandomArrivalsTest.Pairing());
        try (Rig rig = new Rig(builtIn, backend, false)) {
            rig.left("a", 1);

            assertThatThrownBy(() -> rig.restartAs(IntervalJoinTest.full(0, 0)))
                    .hasMessageContaining("saved by another operator, such as Flink's own intervalJoin");
        }
    }

    @Test
    void rowTypeThatCannotBeMigratedIsRefused() throws Exception {
        try (Rig rig = new Rig(asOf(settings -> settings))) {
            rig.left("a", 1);

            assertThatThrownBy(() -> rig.restartAs(
                            (left, right) -> AsOfJoin.of(left.map(Event::name).keyBy(String::length), right)
                                    .apply((l, r) -> l)))
                    .hasMessageContaining("The type of the left rows has changed");
        }
    }
}
