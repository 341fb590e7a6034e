package flinkjoins.joins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.flink.api.common.functions.JoinFunction;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.junit.jupiter.api.Test;

/** A watermark that jumps makes much work due at once. */
class UnalignedCheckpointTest {
    private static final int ROWS = 20_000;
    private static final AtomicInteger EMITTED = new AtomicInteger();
    private static final AtomicBoolean CHECKPOINT_IN_BETWEEN = new AtomicBoolean();

    @Test
    void checkpointIsTakenInTheMiddleOfTheWork() throws Exception {
        var env = JobTest.environment(Configuration.fromMap(Map.of(
                "execution.checkpointing.interval", "20 ms", "execution.checkpointing.unaligned.enabled", "true")));
        DataStream<Long> endless = env.fromSequence(0, Long.MAX_VALUE - 1);
        List<Event> rows =
                IntStream.range(0, ROWS).mapToObj(n -> new Event(n, n, "a")).toList();
        IntervalJoin.of(Script.play(endless, rows, 2 * ROWS), Script.play(endless, List.of(), 2 * ROWS))
                .between(Duration.ZERO, Duration.ZERO)
                .leftOuter()
                .apply(new Dawdling())
                .sinkTo(new DiscardingSink<>());

        JobClient job = env.executeAsync();
        try {
            await().atMost(Duration.ofMinutes(2)).until(() -> EMITTED.get() == ROWS);
        } finally {
            job.cancel().get();
        }

        assertThat(CHECKPOINT_IN_BETWEEN).isTrue();
    }

    /** Is slow until it has seen a checkpoint between two of its results. */
    private static final class Dawdling implements JoinFunction<Event, Event, String>, CheckpointedFunction {
        private static final long serialVersionUID = 1L;

        @Override
        public String join(Event left, Event right) {
            LockSupport.parkNanos(CHECKPOINT_IN_BETWEEN.get() ? 0 : 1_000_000);
            return "result " + EMITTED.incrementAndGet();
        }

        @Override
        public void snapshotState(FunctionSnapshotContext context) {
            CHECKPOINT_IN_BETWEEN.compareAndSet(false, EMITTED.get() > 0 && EMITTED.get() < ROWS);
        }

        @Override
        public void initializeState(FunctionInitializationContext context) {}
    }

    @Test
    void workThatGaveWayIsFinishedBeforeTheJoinGoesIdle() throws Exception {
        try (Rig rig = new Rig(IntervalJoinTest.full(0, 0), "hashmap", false, true)) {
            var subtask = rig.subtaskOf(0);
            rig.left("a", 1);
            rig.left("b", 2);
            subtask.getOperator()
                    .getContainingTask()
                    .getMailboxExecutorFactory()
                    .createExecutor(0)
                    .execute(() -> {}, "other work");
            rig.watermark(10);
            assertThat(rig.take()).containsExactly("a+@1");

            subtask.processWatermarkStatus1(WatermarkStatus.IDLE);
            subtask.processWatermarkStatus2(WatermarkStatus.IDLE);

            assertThat(subtask.getOutput())
                    .containsExactly(new StreamRecord<>("b+", 2), new Watermark(9), WatermarkStatus.IDLE);
        }
    }
}
