package flinkjoins.kafka.run;

import flinkjoins.common.data.OrderData;
import flinkjoins.common.feed.Plan;
import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.run.Planner;
import flinkjoins.kafka.connect.Connectors;
import flinkjoins.rows.ReadSettings;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A run on a broker of its own: loads the inputs, runs the job, and prints what the job commits. */
record BuiltInKafka(Launch launch, Loader<Order> orders, Loader<ExchangeRate> rates, Output output) {

    static void run(Launch launch) throws Exception {
        KafkaOptions options = launch.options();
        Planner planner = new Planner(options, launch.terminal());
        Plan<Order, ExchangeRate> plan =
                planner.plan(OrderData.MORE_ORDERS_AND_RATES, WatermarkStrategy::forBoundedOutOfOrderness);
        Output output = new Output(launch.terminal(), options.deadLetters);
        output.countBad(planner.badRows());
        try (Loader<Order> orders = new Loader<>(plan.left(), options.orders, Order::orderNo, output);
                Loader<ExchangeRate> rates = new Loader<>(plan.right(), options.rates, ExchangeRate::from, output)) {
            output.countRowsOf(orders, rates);
            new BuiltInKafka(launch, orders, rates, output).run(options);
        }
    }

    private void run(KafkaOptions options) throws Exception {
        boolean ends = orders.hasAnEnd() && rates.hasAnEnd();
        if (ends) {
            options.refuseIdleAfter();
        }
        StreamExecutionEnvironment env = launch.environment();
        try (Broker broker = new Broker(
                launch.flink().folder().resolve("kafka"), Objects.requireNonNullElse(options.serve, 0), Map.of())) {
            launch.terminal().onInterrupt(broker::close);
            Broker.createTopics(broker.client(), options.orders, options.rates, options.results, options.deadLetters);
            Setup setup = new Setup(
                    new Connectors(broker.client(), options.idleAfter, ends, false),
                    options.orders,
                    options.rates,
                    options.results,
                    options.deadLetters,
                    orders.maxDelay(),
                    rates.maxDelay(),
                    ReadSettings.plain(ZoneOffset.UTC, false));
            try (Producer<byte[], byte[]> producer =
                            new KafkaProducer<>(broker.client(), new ByteArraySerializer(), new ByteArraySerializer());
                    Tail committed = new Tail(broker.client(), options.results, options.deadLetters)) {
                if (options.serve != null) {
                    serve(setup, producer, committed);
                } else if (ends) {
                    runToTheEnd(env, setup, producer, committed);
                } else {
                    runLive(env, setup, producer, committed);
                }
            }
        }
    }

    private void runToTheEnd(
            StreamExecutionEnvironment env, Setup setup, Producer<byte[], byte[]> producer, Tail committed)
            throws Exception {
        while (!orders.hasEnded() || !rates.hasEnded()) {
            step(producer, committed);
        }
        try (RunningJob job = launch.start(env, setup)) {
            job.await();
        }
        output.finish(committed);
    }

    private void runLive(StreamExecutionEnvironment env, Setup setup, Producer<byte[], byte[]> producer, Tail committed)
            throws Exception {
        output.say("an order comes out a few checkpoints after both topics have a later row; Ctrl-C ends the run");
        try (RunningJob job = launch.start(env, setup)) {
            while (!job.hasEnded()) {
                step(producer, committed);
            }
        }
    }

    private void serve(Setup setup, Producer<byte[], byte[]> producer, Tail committed) throws Exception {
        output.say("Kafka is ready, until Ctrl-C. Give the job: --bootstrap-servers "
                + setup.kafka().properties().get("bootstrap.servers") + " --results-topic " + setup.results()
                + " --dead-letter-topic "
                + setup.deadLetters());
        while (true) {
            step(producer, committed);
        }
    }

    /** Loads the rows that are due, and prints what has been committed, which is also how it waits for more. */
    private void step(Producer<byte[], byte[]> producer, Tail committed)
            throws ExecutionException, InterruptedException {
        orders.send(producer);
        rates.send(producer);
        output.follow(committed);
    }
}
