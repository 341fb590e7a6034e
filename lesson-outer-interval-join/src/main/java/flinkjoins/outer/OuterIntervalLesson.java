package flinkjoins.outer;

import flinkjoins.common.data.OrderData;
import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.common.options.OuterIntervalOptions;
import flinkjoins.common.rule.Bounds;
import flinkjoins.common.rule.JoinType;
import flinkjoins.common.run.Lesson;
import flinkjoins.joins.IntervalJoin;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Prices orders at nearby rates as lesson 16 does, and keeps those that have none. */
public final class OuterIntervalLesson {

    public static DataStream<PricedOrder> convertOrKeep(
            DataStream<Order> orders, DataStream<ExchangeRate> rates, Bounds bounds, JoinType type) {
        IntervalJoin<String, Order, ExchangeRate> join = IntervalJoin.of(
                        orders.keyBy(Order::currency), rates.keyBy(ExchangeRate::from))
                .between(bounds.lower(), bounds.upper());
        join = bounds.lowerExclusive() ? join.lowerBoundExclusive() : join;
        join = bounds.upperExclusive() ? join.upperBoundExclusive() : join;
        join = type.keepsLeft() ? join.leftOuter() : join;
        join = type.keepsRight() ? join.rightOuter() : join;
        return join.apply(PricedOrder::new).name("Price orders, or keep them unpriced");
    }

    static final Lesson<Order, ExchangeRate, PricedOrder, OuterIntervalOptions> LESSON = Lesson.on(
                    OrderData.MORE_ORDERS_AND_RATES, OuterIntervalOptions::new)
            .watermarks(WatermarkStrategy::forBoundedOutOfOrderness)
            .join((orders, rates, options) -> convertOrKeep(orders, rates, options.bounds(), options.type()));

    public static void main(String[] args) {
        LESSON.main(args);
    }

    private OuterIntervalLesson() {}
}
