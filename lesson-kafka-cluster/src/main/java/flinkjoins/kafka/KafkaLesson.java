package flinkjoins.kafka;

import flinkjoins.common.data.OrderData;
import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.common.run.Terminal;
import flinkjoins.joins.AsOfJoin;
import flinkjoins.kafka.connect.Connectors;
import flinkjoins.kafka.connect.DeadLetter;
import flinkjoins.kafka.run.JsonFormat;
import flinkjoins.kafka.run.Runner;
import flinkjoins.kafka.run.Setup;
import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.OutputTag;

/** Prices the orders in one Kafka topic at the rates in another, and writes each result exactly once. */
public final class KafkaLesson {

    static final Map<String, String> SETTINGS = Map.of(
            "state.backend.type", "rocksdb",
            "execution.checkpointing.incremental", "true",
            "execution.checkpointing.externalized-checkpoint-retention", "RETAIN_ON_CANCELLATION",
            // The number of key groups. A savepoint can be restored only with the same number.
            "pipeline.max-parallelism", "720",
            // Refuse to start if an operator has no uid, or a type would fall to Kryo.
            "pipeline.auto-generate-uids", "false",
            "pipeline.generic-types", "false",
            // The rows are immutable, so operators in one thread need not copy them.
            "pipeline.object-reuse", "true");

    /** Adds the job to the environment. A savepoint finds each operator by its uid, so the uids never change. */
    public static void priceOrders(StreamExecutionEnvironment env, Setup setup) {
        OutputTag<Order> lateOrders = new OutputTag<>("late-orders", Types.POJO(Order.class));
        OutputTag<ExchangeRate> lateRates = new OutputTag<>("late-rates", Types.POJO(ExchangeRate.class));
        Connectors kafka = setup.kafka();
        WatermarkStrategy<Order> orderWatermarks = WatermarkStrategy.<Order>forBoundedOutOfOrderness(setup.orderDelay())
                .withTimestampAssigner((order, kafkaTimestamp) -> order.time().toEpochMilli());
        WatermarkStrategy<ExchangeRate> rateWatermarks = WatermarkStrategy.<ExchangeRate>forBoundedOutOfOrderness(
                        setup.rateDelay())
                .withTimestampAssigner((rate, kafkaTimestamp) -> rate.time().toEpochMilli());
        SingleOutputStreamOperator<Order> orders = kafka.read(
                env,
                "orders",
                setup.orders(),
                new JsonFormat<>(Order.class, OrderData.ORDERS.columns(), setup.reading()),
                orderWatermarks);
        SingleOutputStreamOperator<ExchangeRate> rates = kafka.read(
                env,
                "rates",
                setup.rates(),
                new JsonFormat<>(ExchangeRate.class, OrderData.RATES.columns(), setup.reading()),
                rateWatermarks);

        SingleOutputStreamOperator<PricedOrder> priced = AsOfJoin.of(
                        orders.keyBy(Order::currency), rates.keyBy(ExchangeRate::from))
                .leftOuter()
                .sideOutputLeftLateData(lateOrders)
                .sideOutputRightLateData(lateRates)
                .apply(PricedOrder::new)
                .uid("price-orders");

        DataStream<DeadLetter> lateOrderLetters =
                priced.getSideOutput(lateOrders).map(Records::lateOrder).uid("late-orders");
        DataStream<DeadLetter> lateRateLetters =
                priced.getSideOutput(lateRates).map(Records::lateRate).uid("late-rates");
        DataStream<DeadLetter> deadLetters = orders.getSideOutput(DeadLetter.UNREADABLE)
                .union(rates.getSideOutput(DeadLetter.UNREADABLE), lateOrderLetters, lateRateLetters);

        String name = "flink-joins-" + setup.results();
        priced.sinkTo(kafka.sink(name + ":results", setup.results(), Records::result))
                .name("results")
                .uid("write-results");
        deadLetters
                .sinkTo(kafka.sink(name + ":dead-letters", setup.deadLetters(), DeadLetter::record))
                .name("dead-letters")
                .uid("write-dead-letters");
    }

    static final Runner LESSON = new Runner(SETTINGS, KafkaLesson::priceOrders);

    public static void main(String[] args) {
        Terminal.main(terminal -> LESSON.run(terminal, args));
    }

    private KafkaLesson() {}
}
