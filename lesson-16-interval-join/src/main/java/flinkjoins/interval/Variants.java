package flinkjoins.interval;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.runner.launch.OptionGroup;
import flinkjoins.runner.rule.Bounds;
import flinkjoins.runner.rule.IntervalOptions;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import picocli.CommandLine.Mixin;

/** The lesson's join with the bounds of {@code --lower}, {@code --upper} and {@code --exclusive}. */
final class Variants extends OptionGroup {
    @Mixin
    private final IntervalOptions interval = new IntervalOptions();

    DataStream<?> join(DataStream<Order> orders, DataStream<ExchangeRate> rates) {
        return within(interval.bounds(), orders, rates);
    }

    static DataStream<?> within(Bounds bounds, DataStream<Order> orders, DataStream<ExchangeRate> rates) {
        return orders.keyBy(Order::currency)
                .intervalJoin(rates.keyBy(ExchangeRate::from))
                .between(Duration.ofMillis(bounds.least()), Duration.ofMillis(bounds.most()))
                .process(new IntervalJoinLesson.PriceAtRate())
                .name("Price orders at nearby rates");
    }
}
