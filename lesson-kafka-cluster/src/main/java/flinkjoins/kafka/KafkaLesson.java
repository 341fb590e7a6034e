package flinkjoins.kafka;

import static flinkjoins.common.data.OrderData.MORE_ORDERS;
import static flinkjoins.common.data.OrderData.RATES;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.joins.AsOfJoin;
import flinkjoins.kafka.connect.Connectors;
import flinkjoins.kafka.connect.DeadLetter;
import flinkjoins.kafka.run.KafkaRun;
import flinkjoins.kafka.run.TopicNames;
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
            "execution.checkpointing.interval", "5 s",
            "state.backend.type", "rocksdb",
            "execution.checkpointing.incremental", "true",
            "execution.checkpointing.externalized-checkpoint-retention", "RETAIN_ON_CANCELLATION",
            // The number of key groups. A savepoint can be restored only with the same number.
            "pipeline.max-parallelism", "720",
            // Refuse to start if an operator has no uid, or a type would fall back to Kryo, the slow serializer.
            "pipeline.auto-generate-uids", "false",
            "pipeline.generic-types", "false",
            // The rows are immutable, so operators in one thread need not copy them.
            "pipeline.object-reuse", "true");

    static final OutputTag<Order> LATE_ORDERS = new OutputTag<>("late-orders", Types.POJO(Order.class));
    static final OutputTag<ExchangeRate> LATE_RATES = new OutputTag<>("late-rates", Types.POJO(ExchangeRate.class));

    /** A savepoint finds each operator's state by the operator's uid, so the uids here never change. */
    public static void main(String[] args) {
        // KafkaRun is the course's. It reads the options, and starts a broker unless they name one.
        KafkaRun run = KafkaRun.start(args, SETTINGS);
        StreamExecutionEnvironment env = run.environment();
        Connectors kafka = run.connectors();
        TopicNames topics = run.topics();

        // Two sources, each with its own timestamps and watermarks.
        SingleOutputStreamOperator<Order> orders = kafka.read(
                env,
                "orders",
                topics.orders(),
                run.json(MORE_ORDERS),
                WatermarkStrategy.<Order>forBoundedOutOfOrderness(run.maxDelay(MORE_ORDERS))
                        .withTimestampAssigner((order, previous) -> order.time().toEpochMilli()));
        SingleOutputStreamOperator<ExchangeRate> rates = kafka.read(
                env,
                "rates",
                topics.rates(),
                run.json(RATES),
                WatermarkStrategy.<ExchangeRate>forBoundedOutOfOrderness(run.maxDelay(RATES))
                        .withTimestampAssigner((rate, previous) -> rate.time().toEpochMilli()));

        // The join, and the sink for its results.
        SingleOutputStreamOperator<PricedOrder> priced = convertAtRateInForce(orders, rates);
        String job = "flink-joins-" + topics.results();
        priced.sinkTo(kafka.sink(job + ":results", topics.results(), Records::result))
                .name("results")
                .uid("write-results");

        // A second sink, for all that the job could not use.
        DataStream<DeadLetter> lateOrders =
                priced.getSideOutput(LATE_ORDERS).map(Records::lateOrder).uid("late-orders");
        DataStream<DeadLetter> lateRates =
                priced.getSideOutput(LATE_RATES).map(Records::lateRate).uid("late-rates");
        orders.getSideOutput(DeadLetter.UNREADABLE)
                .union(rates.getSideOutput(DeadLetter.UNREADABLE), lateOrders, lateRates)
                .sinkTo(kafka.sink(job + ":dead-letters", topics.deadLetters(), DeadLetter::record))
                .name("dead-letters")
                .uid("write-dead-letters");

        // On a cluster this is env.execute(). Here it also prints what the job commits.
        run.execute("Price orders");
    }

    /** Pairs each order with the newest rate of its currency at or before the order's time, or else with null. */
    static SingleOutputStreamOperator<PricedOrder> convertAtRateInForce(
            DataStream<Order> orders, DataStream<ExchangeRate> rates) {
        return AsOfJoin.of(orders.keyBy(Order::currency), rates.keyBy(ExchangeRate::from))
                .leftOuter()
                .sideOutputLeftLateData(LATE_ORDERS)
                .sideOutputRightLateData(LATE_RATES)
                .apply((order, rate) -> PricedOrder.of(order, rate))
                .uid("price-orders");
    }

    private KafkaLesson() {}
}
