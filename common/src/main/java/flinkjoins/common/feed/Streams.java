package flinkjoins.common.feed;

import flinkjoins.common.data.RowKind;
import flinkjoins.common.model.Event;
import flinkjoins.common.rule.Side;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.transformations.PhysicalTransformation;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.jspecify.annotations.Nullable;

/** The two streams that a lesson joins, each with its own watermarks, and the source's reports. */
public record Streams<L, R>(DataStream<L> left, DataStream<R> right, DataStream<byte[]> reports) {

    public static <L extends Event, R extends Event> Streams<L, R> of(StreamExecutionEnvironment env, Plan<L, R> plan) {
        RowKind<L> left = plan.left().kind();
        RowKind<R> right = plan.right().kind();
        TypeInformation<L> leftType = TypeInformation.of(left.type());
        TypeInformation<R> rightType = TypeInformation.of(right.type());
        DataStream<Step<L, R>> steps = env.fromSource(
                        new StepSource<>(plan),
                        WatermarkStrategy.noWatermarks(),
                        "Read both inputs",
                        Step.type(leftType, rightType))
                .setParallelism(1);
        return new Streams<>(
                chain(steps, left.plural(), leftType, new OneSide<>(Side.LEFT, Step::left)),
                chain(steps, right.plural(), rightType, new OneSide<>(Side.RIGHT, Step::right)),
                chain(
                        steps,
                        "reports",
                        PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO,
                        new OneSide<>(null, Step::report)));
    }

    /** Adds an operator with one subtask, which runs in the thread of the one before it where it can. */
    public static <I, O> DataStream<O> chain(
            DataStream<I> input, String name, TypeInformation<O> type, OneInputStreamOperator<I, O> operator) {
        SingleOutputStreamOperator<O> output =
                input.transform(name, type, operator).setParallelism(1);
        // Flink 2 chains operators by default; 1.20 has to be told.
        ((PhysicalTransformation<?>) output.getTransformation()).setChainingStrategy(ChainingStrategy.ALWAYS);
        return output;
    }

    /** Picks one side's rows and watermarks out of the steps. */
    private static final class OneSide<L, R, T> extends AbstractStreamOperator<T>
            implements OneInputStreamOperator<Step<L, R>, T> {
        private static final long serialVersionUID = 1L;

        private final @Nullable Side side;
        private final KeySelector<Step<L, R>, @Nullable T> pick;
        private long watermark = Long.MIN_VALUE;
        private boolean idle;

        OneSide(@Nullable Side side, KeySelector<Step<L, R>, @Nullable T> pick) {
            this.side = side;
            this.pick = pick;
        }

        @Override
        public void processElement(StreamRecord<Step<L, R>> record) throws Exception {
            Step<L, R> step = record.getValue();
            if (step.side() != side) {
                return;
            }
            if (idle != step.idle()) {
                idle = step.idle();
                output.emitWatermarkStatus(idle ? WatermarkStatus.IDLE : WatermarkStatus.ACTIVE);
            }
            T row = pick.getKey(step);
            if (row != null) {
                output.collect(new StreamRecord<>(row, step.time()));
            } else if (step.watermark() > watermark) {
                watermark = step.watermark();
                output.emitWatermark(new Watermark(watermark));
            }
        }

        /** Ignores the source's own final watermark, which would end a script that is meant to stay open. */
        @Override
        public void processWatermark(Watermark mark) {}
    }
}
