package flinkjoins.joins;

import static java.lang.Long.MAX_VALUE;
import static java.lang.Long.MIN_VALUE;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IntervalJoinTest {

    static Rig.Join full(long lower, long upper) {
        return (left, right) -> IntervalJoin.of(left, right)
                .between(ofMillis(lower), ofMillis(upper))
                .fullOuter()
                .sideOutputLeftLateData(Rig.LATE_LEFT)
                .sideOutputRightLateData(Rig.LATE_RIGHT)
                .apply(Event::pair);
    }

    @Test
    void unmatchedRowComesOutOnceTheWatermarkPassesItsLastPossiblePartner() throws Exception {
        try (Rig rig = new Rig(full(-5, 10))) {
            rig.left("a", 100);
            rig.watermark(110);
            assertThat(rig.take()).isEmpty();
            rig.watermark(111);
            assertThat(rig.take()).containsExactly("a+@110");
            assertThat(rig.stateSize()).isZero();
        }
    }

    @Test
    void rowThatCanHaveNoMorePartnersComesOutAtOnce() throws Exception {
        try (Rig rig = new Rig(full(-20, -10))) {
            rig.watermark(100);
            rig.left("a", 105);
            assertThat(rig.take()).containsExactly("a+@105");
        }
    }

    @Test
    void rowAtTheWatermarkIsOnTimeAndFindsItsOldestPartner() throws Exception {
        try (Rig rig = new Rig(full(0, 10))) {
            rig.left("a", 100);
            rig.watermark(110);
            assertThat(rig.subtaskOf(0).getOutput()).containsExactly(new Watermark(109));
            rig.right("x", 110);
            rig.right("y", 109);
            assertThat(rig.take()).containsExactly("a+x@110", "late-right y");
        }
    }

    @Test
    void lateRowsAreCountedWithoutASideOutputToo() throws Exception {
        Rig.Join inner = (left, right) -> IntervalJoin.of(left, right)
                .between(Duration.ZERO, Duration.ZERO)
                .apply(Event::pair);
        try (Rig rig = new Rig(inner)) {
            rig.watermark(100);
            rig.left("a", 99);
            rig.left("b", 99);
            rig.right("x", 99);
            assertThat(rig.take()).isEmpty();
            assertThat(rig.metric("numLateLeftRecords")).isEqualTo(2);
            assertThat(rig.metric("numLateRightRecords")).isEqualTo(1);
        }
    }

    @Test
    void idleInputDoesNotHoldUnmatchedRowsBackAndIsLateWhenItWakes() throws Exception {
        try (Rig rig = new Rig(full(0, 10))) {
            rig.left("a", 100);
            rig.subtaskOf(0).processWatermark1(new Watermark(200));
            assertThat(rig.take()).isEmpty();
            rig.subtaskOf(0).processWatermarkStatus2(WatermarkStatus.IDLE);
            assertThat(rig.take()).containsExactly("a+@110");
            rig.subtaskOf(0).processWatermarkStatus2(WatermarkStatus.ACTIVE);
            rig.right("x", 105);
            assertThat(rig.take()).containsExactly("late-right x");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void endedInputBesideAnIdleOneDoesNotMoveTimeToItsEnd(boolean endsFirst) throws Exception {
        try (Rig rig = new Rig(full(-10, 10))) {
            var subtask = rig.subtaskOf(0);
            rig.right("x", 5);
            subtask.processWatermark1(new Watermark(1));
            if (!endsFirst) {
                subtask.processWatermarkStatus1(WatermarkStatus.IDLE);
            }
            subtask.processWatermark2(Watermark.MAX_WATERMARK);
            subtask.processWatermarkStatus1(WatermarkStatus.IDLE);
            assertThat(subtask.getOutput()).containsExactly(new Watermark(0), WatermarkStatus.IDLE);

            subtask.processWatermarkStatus1(WatermarkStatus.ACTIVE);
            rig.left("a", 2);
            rig.left("b", 100);
            rig.left("c", 300);
            subtask.processWatermark1(new Watermark(200));
            assertThat(rig.take()).containsExactly("a+x@5", "b+@110");

            subtask.processWatermarkStatus1(WatermarkStatus.IDLE);
            subtask.processWatermark1(Watermark.MAX_WATERMARK);
            assertThat(subtask.getOutput()).contains(WatermarkStatus.ACTIVE).endsWith(Watermark.MAX_WATERMARK);
            assertThat(rig.take()).containsExactly("c+@310");
        }
    }

    @Test
    void leftTimeHoldsTheWatermarkBackOnlyToTheEarliestLeftRowHeld() throws Exception {
        try (Rig rig = new Rig((left, right) -> IntervalJoin.of(left, right)
                .between(Duration.ZERO, ofMillis(100))
                .leftOuter()
                .keepLeftTime()
                .apply(Event::pair))) {
            rig.left("a", 10);
            rig.watermark(50);
            assertThat(rig.subtaskOf(0).getOutput()).containsExactly(new Watermark(9));
            rig.watermark(120);
            assertThat(rig.subtaskOf(0).getOutput()).endsWith(new StreamRecord<>("a+", 10), new Watermark(119));
        }
    }

    @Test
    void boundsThatCanMatchNothingAreRefused() {
        assertThatThrownBy(() -> new Rig((left, right) -> MatchJoin.of(left, right)
                        .between(Duration.ZERO, ofMillis(1))
                        .lowerBoundExclusive()
                        .upperBoundExclusive()
                        .apply(Event::pair)))
                .hasMessageContaining("nothing could match");
    }

    @Test
    void partOfAMillisecondIsRefused() {
        assertThatThrownBy(() -> new Rig((left, right) -> IntervalJoin.of(left, right)
                        .between(Duration.ofNanos(-500_000), ofMillis(1))
                        .apply(Event::pair)))
                .hasMessageContainingAll("lower bound", "part of a millisecond");
    }

    @Test
    void eachKeyRemembersItsOwnWatermarkThroughRescalings() throws Exception {
        try (Rig rig = new Rig(full(0, 0))) {
            rig.restart(2);
            int behind = 1;
            while (rig.subtaskOf(behind) == rig.subtaskOf(0)) {
                behind++;
            }
            rig.subtaskOf(0).processBothWatermarks(new Watermark(200));
            rig.subtaskOf(behind).processBothWatermarks(new Watermark(100));
            rig.restart(1);
            rig.restart(3);
            rig.left(new Event(0, 150, "a"));
            rig.left(new Event(behind, 150, "b"));
            rig.watermark(MAX_VALUE);
            assertThat(rig.take()).containsExactlyInAnyOrder("late-left a", "b+@150");
        }
    }

    @Test
    void timesAtTheEndsOfTheRangeDoNotOverflow() throws Exception {
        try (Rig rig = new Rig(full(5, 10))) {
            rig.watermark(MIN_VALUE + 1);
            rig.right("first", MIN_VALUE + 1);
            rig.left("a", MIN_VALUE + 1);
            rig.right("x", MIN_VALUE + 6);
            rig.left("b", MAX_VALUE - 7);
            rig.left("last", MAX_VALUE - 1);
            rig.right("y", MAX_VALUE);
            rig.watermark(MAX_VALUE);
            assertThat(rig.take())
                    .containsExactly(
                            "+first@" + (MIN_VALUE + 1),
                            "a+x@" + (MIN_VALUE + 6),
                            "b+y@" + MAX_VALUE,
                            "last+@" + MAX_VALUE);
        }
    }

    @Test
    void longestBoundsDoNotOverflow() throws Exception {
        try (Rig rig = new Rig(full(2 - MAX_VALUE, MAX_VALUE - 2))) {
            rig.left("a", -1_000);
            rig.right("x", 1_000);
            rig.left("b", 2_000);
            rig.right("tooFar", MAX_VALUE - 1_001);
            assertThat(rig.take()).containsExactly("a+x@1000", "b+x@2000", "b+tooFar@" + (MAX_VALUE - 1_001));
        }
    }

    @Test
    void boundsThatCrossAreRefused() {
        assertThatThrownBy(() -> new Rig(full(2_000, 1_000)))
                .hasMessage("The lower bound, PT2S, is above the upper bound, PT1S");
    }

    @Test
    void boundTooLongForMillisecondsIsRefused() {
        assertThatThrownBy(() -> new Rig((left, right) -> IntervalJoin.of(left, right)
                        .between(Duration.ZERO, ChronoUnit.FOREVER.getDuration())
                        .apply(Event::pair)))
                .hasMessageContainingAll("upper bound", "too long");
    }

    @Test
    void rowWithoutATimestampIsRefused() throws Exception {
        try (Rig rig = new Rig(full(0, 0))) {
            assertThatThrownBy(() -> rig.subtaskOf(0).processElement2(new StreamRecord<>(new Event(0, 0, "x"))))
                    .hasMessageContainingAll("A right row has no timestamp", "WatermarkStrategy");
        }
    }
}
