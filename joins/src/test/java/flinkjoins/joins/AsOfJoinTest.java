package flinkjoins.joins;

import static java.lang.Long.MAX_VALUE;
import static java.lang.Long.MIN_VALUE;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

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
    void lateVersionIsReportedAndServesLaterRowsUnlessANewerOneIsInForce() throws Exception {
        try (Rig rig = new Rig(maxAge(1_000))) {
            rig.right("v1", 0);
            rig.watermark(10);
            rig.right("v2", 8);
            rig.right("stale", 7);
            rig.right(new Event(1, 8, "first"));
            rig.left("a", 60);
            rig.left(new Event(1, 60, "b"));
            rig.watermark(100);

            assertThat(rig.take())
                    .containsExactlyInAnyOrder(
                            "a+v2@60", "b+first@60", "late-right v2", "late-right stale", "late-right first");
            assertThat(rig.rowsHeld()).isEqualTo(2);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"FORWARD", "NEAREST"})
    void lateVersionSettlesARowThatWaitsWithoutGoingBehindTheWatermark(AsOfJoin.Direction direction) throws Exception {
        try (Rig rig = new Rig(
                (left, right) -> AsOfJoin.of(left, right).direction(direction).apply(Event::pair))) {
            rig.left("a", 10);
            rig.watermark(50);
            rig.right("x", 20);

            assertThat(rig.take()).containsExactly("a+x@50");
        }
    }

    @Test
    void lateVersionBehindAWaitingRowShortensItsWait() throws Exception {
        try (Rig rig = new Rig((left, right) ->
                AsOfJoin.of(left, right).direction(AsOfJoin.Direction.NEAREST).apply(Event::pair))) {
            rig.left("a", 10);
            rig.left("b", 40);
            rig.watermark(50);
            rig.right("x", 5);
            assertThat(rig.take()).containsExactly("a+x@50");

            rig.watermark(75);
            assertThat(rig.take()).containsExactly("b+x@74");
            assertThat(rig.rowsHeld()).isEqualTo(1);
        }
    }

    @Test
    void deleteLeavesLaterRowsWithoutAPartnerAndFreesItsKey() throws Exception {
        try (Rig rig = new Rig((left, right) -> AsOfJoin.of(left, right)
                .deletedWhen(version -> version.name().equals("delete"))
                .leftOuter()
                .apply(Event::pair))) {
            rig.right("x", 1);
            rig.restart(1);
            rig.right("delete", 5);
            rig.left("a", 4);
            rig.left("b", 5);
            rig.watermark(6);

            assertThat(rig.take()).containsExactly("a+x@4", "b+@5");
            assertThat(rig.stateSize()).isZero();
        }
    }

    @Test
    void settingsThatMakeNoAsOfJoinAreRefused() {
        assertThatThrownBy(() -> new Rig((left, right) ->
                        AsOfJoin.of(left, right).type(JoinType.FULL).apply(Event::pair)))
                .hasMessageContaining("cannot be FULL");
        assertThatThrownBy(() -> new Rig((left, right) ->
                        AsOfJoin.of(left, right).strict().maxAge(Duration.ZERO).apply(Event::pair)))
                .hasMessageContaining("could match nothing");
        assertThatThrownBy(() -> new Rig((left, right) ->
                        AsOfJoin.of(left, right).maxAge(Duration.ofNanos(1)).apply(Event::pair)))
                .hasMessageContaining("part of a millisecond");
    }

    @Test
    void negativeMaximumAgeIsRefused() {
        assertThatThrownBy(() -> new Rig(maxAge(-1_000))).hasMessage("The maximum age, PT-1S, is negative");
    }
}
