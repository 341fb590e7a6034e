package flinkjoins.temporal;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.joins.AsOfJoin;
import flinkjoins.joins.JoinType;
import flinkjoins.rows.BadInputException;
import flinkjoins.runner.launch.OptionGroup;
import flinkjoins.runner.rule.MaxAgeOption;
import org.apache.flink.streaming.api.datastream.DataStream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The lesson's join with {@code --type}, {@code --direction} and {@code --max-age}. */
final class Variants extends OptionGroup {
    @Option(names = "--type", paramLabel = "TYPE", description = "inner or left (default).")
    private JoinType type = JoinType.LEFT;

    @Option(
            names = "--direction",
            paramLabel = "WAY",
            description = "Where to look for a rate: backward (default), forward or nearest.")
    private AsOfJoin.Direction direction = AsOfJoin.Direction.BACKWARD;

    @Mixin
    private final MaxAgeOption maxAge = new MaxAgeOption();

    @Override
    protected void check() {
        if (type != JoinType.INNER && type != JoinType.LEFT) {
            throw new BadInputException(
                    "an as-of join looks up a rate for each order, so --type must be inner or left");
        }
    }

    DataStream<?> join(DataStream<Order> orders, DataStream<ExchangeRate> rates) {
        var join = AsOfJoin.of(orders.keyBy(Order::currency), rates.keyBy(ExchangeRate::from))
                .direction(direction)
                .type(type);
        return maxAge.value()
                .map(join::maxAge)
                .orElse(join)
                .apply(PricedOrder::of)
                .name("Price orders at the rate in force");
    }
}
