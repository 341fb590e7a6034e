package flinkjoins.runner.source;

import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;
import org.apache.flink.api.java.typeutils.runtime.kryo.KryoSerializer;
import org.jspecify.annotations.Nullable;

/**
 * What the source emits: a row of one input or, without a row, that input's watermark. Only operators that are chained to
 * the source see it, so it is never serialized.
 *
 * @param input the input's position, or {@link #REPORTS}
 */
record Step(int input, @Nullable Object row, long time, boolean idle) {
    static final int REPORTS = -1;

    static Step of(Report report) {
        return new Step(REPORTS, report.toBytes(), 0, false);
    }

    boolean isReport() {
        return input == REPORTS;
    }

    /** Flink wants a serializer all the same, also in a job that forbids Kryo. */
    static final class Type extends GenericTypeInfo<Step> {
        private static final long serialVersionUID = 1L;

        Type() {
            super(Step.class);
        }

        @Override
        public TypeSerializer<Step> createSerializer(SerializerConfig config) {
            return new KryoSerializer<>(Step.class, config);
        }
    }
}
