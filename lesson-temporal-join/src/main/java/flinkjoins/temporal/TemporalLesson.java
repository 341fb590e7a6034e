package flinkjoins.temporal;

import flinkjoins.common.data.OrderData;
import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.common.options.AsOfOptions;
import flinkjoins.common.rule.JoinType;
import flinkjoins.common.run.Lesson;
import flinkjoins.joins.AsOfJoin;
import java.time.Duration;
import java.util.Optional;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Prices each order exactly once, at the rate that was in force at its time. */
public final class TemporalLesson {

    public static DataStream<PricedOrder> convertAtRateInForce(
            DataStream<Order> orders, DataStream<ExchangeRate> rates, JoinType type, Optional<Duration> maxAge) {
        AsOfJoin<String, Order, ExchangeRate> join =
                AsOfJoin.of(orders.keyBy(Order::currency), rates.keyBy(ExchangeRate::from));
        join = type.keepsLeft() ? join.leftOuter() : join;
        join = maxAge.isPresent() ? join.maxAge(maxAge.get()) : join;
        return join.apply(PricedOrder::new).name("Price orders at the rate in force");
    }

    static final Lesson<Order, ExchangeRate, PricedOrder, AsOfOptions> LESSON = Lesson.on(
                    OrderData.MORE_ORDERS_AND_RATES, AsOfOptions::new)
            .watermarks(WatermarkStrategy::forBoundedOutOfOrderness)
            .join((orders, rates, options) -> convertAtRateInForce(orders, rates, options.type(), options.maxAge()));

    public static void main(String[] args) {
        LESSON.main(args);
    }

    private TemporalLesson() {}
}
