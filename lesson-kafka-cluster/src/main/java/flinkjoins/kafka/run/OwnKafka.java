package flinkjoins.kafka.run;

import flinkjoins.rows.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.util.ExceptionUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Checks the user's Kafka before the job starts, which would otherwise retry in silence. It changes nothing there. */
final class OwnKafka implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 8;
    private static final String SET_BY_THE_JOB =
            "isolation\\.level|transactional\\.id|enable\\.auto\\.commit|auto\\.offset\\.reset|(key|value)\\.(de)?serializer";

    private final KafkaOptions options;
    private final Properties client;
    private final Admin admin;

    /** Returns the settings for Kafka's clients. */
    static Properties check(KafkaOptions options, String servers, boolean resumes) throws InterruptedException {
        if (resumes && options.stopAtEnd) {
            throw new BadInputException("a resumed job reads on as its checkpoint says, so leave out --stop-at-end");
        }
        try (OwnKafka kafka = new OwnKafka(options, servers)) {
            for (String topic : options.topics().all()) {
                kafka.partitions(topic);
            }
            if (!resumes && !options.append) {
                kafka.refuseToRepeatResults();
            }
            return kafka.client;
        }
    }

    private OwnKafka(KafkaOptions options, String servers) {
        this.options = options;
        client = properties(options.clientProperties);
        client.setProperty("bootstrap.servers", servers);
        client.setProperty("allow.auto.create.topics", "false");
        try {
            admin = Admin.create(client);
        } catch (KafkaException e) {
            // Kafka's other messages can quote a piece of a password.
            throw new BadInputException(ExceptionUtils.findThrowable(e, ConfigException.class)
                            .map(Throwable::getMessage)
                            .orElse("its client cannot start; check sasl.jaas.config and the key stores"))
                    .at("Kafka at " + servers);
        }
    }

    private static Properties properties(@Nullable Path file) {
        Properties properties = new Properties();
        if (file != null) {
            try (InputStream in = Files.newInputStream(file)) {
                properties.load(in);
            } catch (IOException | IllegalArgumentException e) {
                throw new BadInputException("this is not a properties file that can be read").at(file.toString());
            }
            for (String name : properties.stringPropertyNames()) {
                if (name.matches(SET_BY_THE_JOB)) {
                    throw new BadInputException("the job sets " + name + " itself; remove it").at(file.toString());
                }
            }
        }
        return properties;
    }

    /** Kafka's transactions span one job's restarts. A new job knows nothing of what an earlier one wrote. */
    private void refuseToRepeatResults() throws InterruptedException {
        if (!offsets(OffsetSpec.earliest()).equals(offsets(OffsetSpec.latest()))) {
            throw new BadInputException(
                            "it has records, and a new job would price every order again; go on from a checkpoint"
                                    + " with --resume, name an empty topic, or add --append")
                    .at("topic " + options.results);
        }
    }

    private Map<TopicPartition, Long> offsets(OffsetSpec which) throws InterruptedException {
        Map<TopicPartition, OffsetSpec> asked = new HashMap<>();
        for (int partition = partitions(options.results) - 1; partition >= 0; partition--) {
            asked.put(new TopicPartition(options.results, partition), which);
        }
        Map<TopicPartition, Long> offsets = new HashMap<>();
        answer(admin.listOffsets(asked).all(), options.results)
                .forEach((partition, found) -> offsets.put(partition, found.offset()));
        return offsets;
    }

    private int partitions(String topic) throws InterruptedException {
        return answer(admin.describeTopics(List.of(topic)).allTopicNames(), topic).values().stream()
                .mapToInt(description -> description.partitions().size())
                .sum();
    }

    private <T> T answer(KafkaFuture<T> question, String topic) throws InterruptedException {
        try {
            return question.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            throw new BadInputException("no broker answered within " + PATIENCE_SECONDS
                            + " s; check the address, and security.protocol in --client-properties")
                    .at("Kafka at " + options.servers);
        } catch (ExecutionException e) {
            Throwable cause = ExceptionUtils.stripExecutionException(e);
            throw new BadInputException(
                            cause instanceof UnknownTopicOrPartitionException
                                    ? "there is no topic " + topic + "; create it first"
                                    : String.valueOf(cause.getMessage()))
                    .at("Kafka at " + options.servers);
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
