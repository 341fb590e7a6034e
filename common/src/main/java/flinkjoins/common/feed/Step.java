package flinkjoins.common.feed;

import flinkjoins.common.rule.Side;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.jspecify.annotations.Nullable;

/**
 * What the source emits: either a report, or one side's row or watermark or both. Only operators chained to the source
 * see it, so it is never serialized.
 *
 * @param watermark takes effect after the row
 */
@SuppressWarnings("ArrayRecordComponent") // Steps are never compared.
public record Step<L, R>(
        @Nullable Side side,
        @Nullable L left,
        @Nullable R right,
        long time,
        long watermark,
        boolean idle,
        byte @Nullable [] report) {

    static <L, R> TypeInformation<Step<L, R>> type(TypeInformation<L> left, TypeInformation<R> right) {
        @SuppressWarnings("unchecked")
        Class<Step<L, R>> type = (Class<Step<L, R>>) (Class<?>) Step.class;
        return Types.POJO(
                type,
                Map.of(
                        "side",
                        Types.ENUM(Side.class),
                        "left",
                        left,
                        "right",
                        right,
                        "time",
                        Types.LONG,
                        "watermark",
                        Types.LONG,
                        "idle",
                        Types.BOOLEAN,
                        "report",
                        Types.PRIMITIVE_ARRAY(Types.BYTE)));
    }
}
