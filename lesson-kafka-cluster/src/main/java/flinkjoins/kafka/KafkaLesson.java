package flinkjoins.kafka;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.common.run.Terminal;
import flinkjoins.joins.AsOfJoin;
import flinkjoins.kafka.run.Runner;
import flinkjoins.kafka.topic.DeadLetter;
import flinkjoins.kafka.topic.Records;
import flinkjoins.kafka.topic.Setup;
import java.util.Map;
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
        SingleOutputStreamOperator<Order> orders = Connectors.read(env, setup, setup.orders(), "orders");
        SingleOutputStreamOperator<ExchangeRate> rates = Connectors.read(env, setup, setup.rates(), "rates");

        SingleOutputStreamOperator<PricedOrder> priced = AsOfJoin.of(
                        orders.keyBy(Order::currency), rates.keyBy(ExchangeRate::from))
                .leftOuter()
                .sideOutputLeftLateData(lateOrders)
                .sideOutputRightLateData(lateRates)
                .apply(PricedOrder::new)
                .uid("price-orders");

        DataStream<DeadLetter> lateOrderLetters =
                priced.getSideOutput(lateOrders).map(DeadLetter::lateOrder).uid("late-orders");
        DataStream<DeadLetter> lateRateLetters =
                priced.getSideOutput(lateRates).map(DeadLetter::lateRate).uid("late-rates");
        DataStream<DeadLetter> deadLetters = orders.getSideOutput(DeadLetter.UNREADABLE)
                .union(rates.getSideOutput(DeadLetter.UNREADABLE), lateOrderLetters, lateRateLetters);

        Connectors.write(priced, setup, setup.results(), Records::result, "results");
        Connectors.write(deadLetters, setup, setup.deadLetters(), Records::deadLetter, "dead-letters");
    }

    static final Runner LESSON = new Runner(SETTINGS, KafkaLesson::priceOrders);

    public static void main(String[] args) {
        Terminal.main(terminal -> LESSON.run(terminal, args));
    }

    private KafkaLesson() {}
}
