package flinkjoins.benchmarks;

import java.io.Serializable;
import java.util.Random;
import org.apache.flink.api.common.operators.MailboxExecutor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.tasks.mailbox.TaskMailbox;
import org.apache.flink.util.OutputTag;

/**
 * Both sides of a run, from one source so that they stay level.
 *
 * @param rows a multiple of 100
 * @param checkpointEvery the rows between checkpoints
 */
record Input(StreamExecutionEnvironment env, Workload workload, long rows, long checkpointEvery) {
    private static final int ROWS_PER_WATERMARK = 100;
    private static final long START = 1_700_000_000_000L;

    /** Makes a row of the type that a join works on, so that no join pays for a conversion. */
    interface Maker<T> extends Serializable {
        T make(long key, long time, long number, String text);
    }

    record Sides<E, O>(DataStream<E> even, DataStream<O> odd) {}

    Sides<Event, Event> events() {
        TypeInformation<Event> type = TypeInformation.of(Event.class);
        return sides(Event::create, type, Event::create, type);
    }

    <E, O> Sides<E, O> sides(Maker<E> even, TypeInformation<E> evenType, Maker<O> odd, TypeInformation<O> oddType) {
        OutputTag<O> oddRows = new OutputTag<>("odd", oddType);
        SingleOutputStreamOperator<E> evenRows = Run.chain(
                env.fromSequence(0, rows / ROWS_PER_WATERMARK - 1),
                evenType,
                new Generator<>(workload, checkpointEvery, even, odd, oddRows));
        return new Sides<>(evenRows, evenRows.getSideOutput(oddRows));
    }

    /** Turns each number into a hundred rows and a watermark. */
    private static final class Generator<E, O> extends AbstractStreamOperator<E>
            implements OneInputStreamOperator<Long, E> {
        private static final long serialVersionUID = 1L;

        private final Workload workload;
        private final long checkpointEvery;
        private final Maker<E> even;
        private final Maker<O> odd;
        private final OutputTag<O> oddRows;
        private final String letters;
        private boolean awaitingBarrier;

        Generator(Workload workload, long checkpointEvery, Maker<E> even, Maker<O> odd, OutputTag<O> oddRows) {
            this.workload = workload;
            this.checkpointEvery = checkpointEvery;
            this.even = even;
            this.odd = odd;
            this.oddRows = oddRows;
            letters = new Random(1)
                    .ints(workload.payloadBytes() * 1024L, '!', '~')
                    .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                    .toString();
        }

        @Override
        public void processElement(StreamRecord<Long> batch) throws Exception {
            long first = batch.getValue() * ROWS_PER_WATERMARK;
            if (first == 0) {
                Run.current().start();
            } else if (first % checkpointEvery == 0) {
                checkpoint();
            }
            long time = START;
            for (long row = first; row < first + ROWS_PER_WATERMARK; row++) {
                long key = workload.keyOfRow().of(row);
                time = START + workload.timeOfRow().of(row);
                int offset = (int) (row % 1024) * workload.payloadBytes();
                String text = letters.substring(offset, offset + workload.payloadBytes());
                if (row % 2 == 0) {
                    output.collect(new StreamRecord<>(even.make(key, time, row, text), time));
                } else {
                    output.collect(oddRows, new StreamRecord<>(odd.make(key, time, row, text), time));
                }
            }
            output.emitWatermark(new Watermark(time - workload.lag()));
        }

        /** Waits for the barrier, so that every join is checkpointed after the same rows, however fast it is. */
        private void checkpoint() throws InterruptedException {
            awaitingBarrier = true;
            MailboxExecutor mail =
                    getContainingTask().getMailboxExecutorFactory().createExecutor(TaskMailbox.MIN_PRIORITY);
            Run.current().requestCheckpoint(mail);
            while (awaitingBarrier) {
                mail.yield();
            }
        }

        @Override
        public void prepareSnapshotPreBarrier(long checkpointId) {
            awaitingBarrier = false;
        }
    }
}
