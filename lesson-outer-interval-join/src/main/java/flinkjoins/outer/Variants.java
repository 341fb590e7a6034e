package flinkjoins.outer;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.joins.IntervalJoin;
import flinkjoins.runner.launch.OptionGroup;
import flinkjoins.runner.rule.Bounds;
import flinkjoins.runner.rule.IntervalOptions;
import flinkjoins.runner.rule.TypeOption;
import org.apache.flink.streaming.api.datastream.DataStream;
import picocli.CommandLine.Mixin;

/** The lesson's join with the bounds and the type that the options give. */
final class Variants extends OptionGroup {
    @Mixin
    private final IntervalOptions interval = new IntervalOptions();

    @Mixin
    private final TypeOption type = new TypeOption();

    DataStream<?> join(DataStream<Order> orders, DataStream<ExchangeRate> rates) {
        Bounds bounds = interval.bounds();
        var join = IntervalJoin.of(orders.keyBy(Order::currency), rates.keyBy(ExchangeRate::from))
                .between(bounds.lower(), bounds.upper())
                .type(type.value());
        join = bounds.lowerExclusive() ? join.lowerBoundExclusive() : join;
        join = bounds.upperExclusive() ? join.upperBoundExclusive() : join;
        return join.apply(PricedOrder::of).name("Price orders, or keep them unpriced");
    }
}
