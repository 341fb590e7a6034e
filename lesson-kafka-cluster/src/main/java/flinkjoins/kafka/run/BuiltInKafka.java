package flinkjoins.kafka.run;

import flinkjoins.common.data.OrderData;
import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.rows.BadInputException;
import flinkjoins.runner.input.InputOptions;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.input.Origin;
import flinkjoins.runner.launch.Launcher;
import flinkjoins.runner.rule.AsOfRule;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A broker that lasts for one run, and the rows to load into it. */
final class BuiltInKafka {
    private final KafkaOptions options;
    private final Output output;
    private final Loader<Order> orders;
    private final Loader<ExchangeRate> rates;
    private final Broker broker;
    private final Producer<String, String> producer;

    BuiltInKafka(Launcher launcher, InputOptions inputs, KafkaOptions options, Output output) throws Exception {
        this.options = options;
        this.output = output;
        Origin<Order> left = inputs.choose(0, OrderData.MORE_ORDERS, output::skipped, row -> {});
        Origin<ExchangeRate> right = inputs.choose(1, OrderData.ratesAsVersions(), output::skipped, row -> {});
        inputs.checkUsed(List.of(left, right));
        inputs.checkCutTimes(List.of(left, right), new AsOfRule(null)::checkCutTimes);
        // A currency's rates share a partition, so that of two rates with one time, the same one is always the last.
        Instant start = Instant.now();
        orders = new Loader<>(left, start, options.orders, Order::orderNo, false, output);
        rates = new Loader<>(right, start, options.rates, ExchangeRate::from, true, output);
        List.of(orders, rates).forEach(launcher::closeAtEnd);
        output.countRowsOf(List.of(orders, rates));
        if (endsTheJob()) {
            options.refuseIdleAfter();
        } else if (orders.outrunsTheClock() || rates.outrunsTheClock()) {
            throw new BadInputException("at this --speed the rows would be from the future; add --seed 1");
        }
        broker = new Broker(launcher.folder().resolve("kafka"), Objects.requireNonNullElse(options.serve, 0), Map.of());
        launcher.closeAtEnd(broker);
        Broker.createTopics(client(), options.topics().all());
        producer = new KafkaProducer<>(client(), new StringSerializer(), new StringSerializer());
        launcher.closeAtEnd(producer);
    }

    Properties client() {
        return broker.client();
    }

    boolean endsTheJob() {
        return options.serve == null && orders.hasAnEnd() && rates.hasAnEnd();
    }

    Duration maxDelay(LessonInput<?> input) {
        return (input == OrderData.RATES ? rates : orders).maxDelay();
    }

    /** Does what comes before the job. With {@code --serve} there is no job, and this does not return. */
    void prepare(Tail committed) throws ExecutionException, InterruptedException {
        if (options.serve != null) {
            output.say("Kafka is ready, until Ctrl-C. Give the job: --bootstrap-servers "
                    + client().get("bootstrap.servers") + " --results-topic " + options.results
                    + " --dead-letter-topic " + options.deadLetters);
        } else if (!endsTheJob()) {
            output.say("an order comes out about 20 s after both topics have a later row; Ctrl-C ends the run");
            return;
        }
        while (options.serve != null || !orders.hasEnded() || !rates.hasEnded()) {
            load();
            output.follow(committed);
        }
    }

    /** Loads the rows that are due. */
    void load() throws ExecutionException, InterruptedException {
        orders.send(producer);
        rates.send(producer);
    }
}
