package flinkjoins.benchmarks;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.transformations.PhysicalTransformation;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/** Both inputs of a join. They come from one source, so that they stay level in event time. */
record Input(Shape shape, DataStream<Event> left, DataStream<Event> right) {
    /** The timestamp of millisecond 0 of a shape. */
    static final long START = 1_700_000_000_000L;

    /** Flink's default of a watermark every 200 ms, but in event time, so that every run has the same ones. */
    private static final int ROWS_PER_WATERMARK = 200;

    private static final OutputTag<Event> RIGHT = new OutputTag<>("right", Event.TYPE);

    static Input of(StreamExecutionEnvironment env, Shape shape) {
        DataStream<Long> batches = env.fromSequence(0, Integer.MAX_VALUE / ROWS_PER_WATERMARK - 1);
        SingleOutputStreamOperator<Event> left = chain(batches, Event.TYPE, new Generator(shape));
        return new Input(shape, left, left.getSideOutput(RIGHT));
    }

    KeyedStream<Event, String> keyedLeft() {
        return left.keyBy(Event::key);
    }

    KeyedStream<Event, String> keyedRight() {
        return right.keyBy(Event::key);
    }

    /** Adds an operator to the task of its input. Flink 1.20 would give it a task of its own. */
    static <I, O> SingleOutputStreamOperator<O> chain(
            DataStream<I> stream, TypeInformation<O> type, OneInputStreamOperator<I, O> operator) {
        SingleOutputStreamOperator<O> chained =
                stream.transform(operator.getClass().getSimpleName(), type, operator);
        ((PhysicalTransformation<O>) chained.getTransformation()).setChainingStrategy(ChainingStrategy.ALWAYS);
        return chained;
    }

    /** Turns each number into a batch of rows and a watermark. */
    private static final class Generator extends AbstractStreamOperator<Event>
            implements OneInputStreamOperator<Long, Event> {
        private static final long serialVersionUID = 1L;

        /** Texts are cut from these at random, so that RocksDB cannot compress them away. */
        private static final String LETTERS = new Random(1)
                .ints(2_000_000, '!', '~')
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();

        private static final List<Map<String, String>> TAGS = IntStream.range(0, 1000)
                .mapToObj(map -> IntStream.range(0, 30)
                        .boxed()
                        .collect(toMap(tag -> "tag" + tag, tag -> text(30L * map + tag, 6))))
                .toList();

        private final Shape shape;

        Generator(Shape shape) {
            this.shape = shape;
        }

        @Override
        public void processElement(StreamRecord<Long> batch) {
            long end = (batch.getValue() + 1) * ROWS_PER_WATERMARK;
            for (long row = end - ROWS_PER_WATERMARK; row < end; row++) {
                Event event = new Event(
                        "key-" + shape.key().of(row),
                        START + shape.time(row),
                        row,
                        text(row, shape.payload().textLength(row)),
                        shape.payload() == Shape.Payload.TAGS ? TAGS.get((int) (row % TAGS.size())) : null);
                if (row % 2 == 0) {
                    output.collect(new StreamRecord<>(event, event.time()));
                } else {
                    output.collect(RIGHT, new StreamRecord<>(event, event.time()));
                }
            }
            output.emitWatermark(new Watermark(START + shape.watermarkBefore(end)));
        }

        private static String text(long seed, int length) {
            int from = (int) Shape.random(seed, LETTERS.length() - length);
            return LETTERS.substring(from, from + length);
        }
    }
}
