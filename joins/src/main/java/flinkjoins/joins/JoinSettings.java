package flinkjoins.joins;

import java.io.Serializable;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * All that a builder hands to its operator.
 *
 * @param numbered whether the rows come with their {@link ArrivalOrder order of arrival}
 */
record JoinSettings<L, R>(
        JoinSpec spec,
        RulesFactory<L, R> rules,
        TypeInformation<L> leftType,
        TypeInformation<R> rightType,
        @Nullable OutputTag<L> lateLeft,
        @Nullable OutputTag<R> lateRight,
        @Nullable MemorySize cacheSize,
        boolean keepLeftTime,
        boolean forgetSavedWatermark,
        boolean numbered)
        implements Serializable {

    JoinKind kind() {
        return JoinKind.of(spec);
    }

    interface RulesFactory<L, R> extends Serializable {
        Rules<L, R> create(Results<L, R, ?> results);
    }
}
