package flinkjoins.joins;

import static java.lang.Long.MAX_VALUE;
import static java.lang.Long.MIN_VALUE;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class AsOfJoinTest {
    private static final Rig.Join FOR_EVER =
            (left, right) -> AsOfJoin.of(left, right).leftOuter().apply(Event::pair);

    static Rig.Join maxAge(long millis) {
        return (left, right) -> AsOfJoin.of(left, right)
                .maxAge(ofMillis(millis))
                .leftOuter()
                .sideOutputLeftLateData(Rig.LATE_LEFT)
                .sideOutputRightLateData(Rig.LATE_RIGHT)
                .apply(Event::pair);
    }

    @Test
    void ofEqualTimesTheLastToArriveWinsEvenAtTheWatermark() throws Exception {
        try (Rig rig = new Rig(FOR_EVER)) {
            rig.right("x", 100);
            rig.left("a", 100);
            rig.watermark(100);
            rig.right("y", 100);
            rig.right("older", 99);
            rig.right("future", 101);
            rig.watermark(101);
            assertThat(rig.take()).containsExactly("a+y@100");
        }
    }

    @Test
    void versionExactlyAtTheMaximumAgeIsStillGood() throws Exception {
        try (Rig rig = new Rig(maxAge(10))) {
            rig.right("x", 100);
            rig.watermark(110);
            rig.left("a", 110);
            rig.left("b", 111);
            rig.watermark(200);
            assertThat(rig.take()).containsExactly("a+x@110", "b+@111");
        }
    }

    @Test
    void quietKeyExpiresWithItsVersion() throws Exception {
        try (Rig rig = new Rig(maxAge(10))) {
            rig.right("x", 100);
            rig.watermark(110);
            assertThat(rig.stateSize()).isPositive();
            rig.watermark(111);
            assertThat(rig.stateSize()).isZero();
        }
    }

    @Test
    void withoutAMaximumAgeAVersionLastsFromTheStartOfTimeToItsEnd() throws Exception {
        try (Rig rig = new Rig(FOR_EVER)) {
            rig.right("x", MIN_VALUE + 1);
            rig.watermark(0);
            rig.restart(2);
            rig.left("a", MAX_VALUE);
            rig.watermark(MAX_VALUE);
            assertThat(rig.take()).containsExactly("a+x@" + MAX_VALUE);
        }
    }

    @Test
    void negativeMaximumAgeIsRefused() {
        assertThatThrownBy(() -> new Rig(maxAge(-1_000))).hasMessage("The maximum age, PT-1S, is negative");
    }
}
