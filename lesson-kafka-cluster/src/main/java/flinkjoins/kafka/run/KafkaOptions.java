package flinkjoins.kafka.run;

import flinkjoins.rows.BadInputException;
import flinkjoins.runner.launch.Launcher;
import flinkjoins.runner.launch.OptionGroup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The lesson's options, and which of them go together. */
final class KafkaOptions extends OptionGroup {
    private static final String URI = "\\w[\\w+.-]+:/.*";

    @Option(
            names = "--serve",
            paramLabel = "PORT",
            description = "Run no job: only the built-in broker, on this port, for a job on a cluster to use.")
    @Nullable
    Integer serve;

    @Option(
            names = "--bootstrap-servers",
            paramLabel = "HOST:PORT",
            description = "Your own Kafka. Default: a broker that is started for this run.")
    @Nullable
    String servers;

    @Option(names = "--client-properties", paramLabel = "FILE", description = "Settings for Kafka's clients.")
    @Nullable
    Path clientProperties;

    @Option(names = "--orders-topic", paramLabel = "NAME", description = "Default: orders.")
    String orders = "orders";

    @Option(names = "--rates-topic", paramLabel = "NAME", description = "Default: rates.")
    String rates = "rates";

    @Option(names = "--results-topic", paramLabel = "NAME", description = "Required with your own Kafka.")
    String results = "priced-orders";

    @Option(names = "--dead-letter-topic", paramLabel = "NAME", description = "Required with your own Kafka.")
    String deadLetters = "dead-letters";

    @Option(names = "--stop-at-end", description = "Price what the topics hold now, and end.")
    boolean stopAtEnd;

    @Option(
            names = "--idle-after",
            paramLabel = "D",
            description = "How long a partition with nothing to read may hold its topic back. Default: 10s.")
    Duration idleAfter = Duration.ofSeconds(10);

    @Option(
            names = "--checkpoint-interval",
            paramLabel = "D",
            description = "How often to take a checkpoint and commit results. Default: 5s.")
    Duration checkpointInterval = Duration.ofSeconds(5);

    @Option(
            names = "--checkpoints",
            paramLabel = "FOLDER",
            description = "Where to keep checkpoints. Default: the cluster's folder; here, a temporary one.")
    @Nullable
    String checkpoints;

    @Option(names = "--resume", paramLabel = "PATH", description = "Go on from this checkpoint or savepoint.")
    @Nullable
    String resume;

    @Option(names = "--append", description = "Start afresh although the results topic has records.")
    boolean append;

    @Option(names = "--accept-loss", description = "Go on although Kafka has dropped input records or results.")
    boolean acceptLoss;

    TopicNames topics() {
        return new TopicNames(orders, rates, results, deadLetters);
    }

    /** Flink's settings, as far as the options give them. */
    Configuration flinkSettings() {
        Configuration settings = new Configuration();
        if (isGiven("--checkpoint-interval")) {
            settings.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, checkpointInterval);
        }
        if (checkpoints != null) {
            settings.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, uri(checkpoints));
        }
        if (resume != null) {
            settings.set(StateRecoveryOptions.SAVEPOINT_PATH, uri(resume));
        }
        return settings;
    }

    private static String uri(String place) {
        return place.matches(URI) ? place : "file:" + Path.of(place).toAbsolutePath();
    }

    /** Refuses each option that would have no effect. */
    @Override
    protected void check() {
        if (idleAfter.isNegative()) {
            throw new BadInputException("--idle-after must not be negative");
        } else if (checkpointInterval.toMillis() < 10 || checkpointInterval.toMinutes() >= 10) {
            throw new BadInputException(
                    "--checkpoint-interval must be at least 10ms and below 10m, or transactions time out");
        } else if (Set.copyOf(topics().all()).size() < 4) {
            throw new BadInputException("the four topics need four different names");
        } else if (servers != null) {
            refuseForOwnKafka();
        } else if (Launcher.isOnCluster()) {
            throw new BadInputException(
                    "on a cluster, name a Kafka with --bootstrap-servers; the built-in one is for local runs");
        } else {
            refuseForBuiltInBroker();
        }
    }

    private void refuseForOwnKafka() {
        refuse(
                "--left --right --live --encoding --skip-bad-rows --seed --speed --duration --check --serve",
                "is for the built-in broker; nothing is ever loaded into your own Kafka");
        if (!isGiven("--results-topic") || !isGiven("--dead-letter-topic")) {
            throw new BadInputException(
                    "name the topics that the job may write to, with --results-topic and --dead-letter-topic");
        } else if (resume != null && !resume.matches(URI) && !Files.exists(Path.of(resume, "_metadata"))) {
            throw new BadInputException("it has no file _metadata; name a savepoint's folder, or FOLDER/JOB_ID/chk-N")
                    .at("--resume " + resume);
        } else if (stopAtEnd) {
            refuseIdleAfter();
        }
    }

    private void refuseForBuiltInBroker() {
        refuse(
                "--client-properties --orders-topic --rates-topic --results-topic --dead-letter-topic --stop-at-end"
                        + " --checkpoints --resume --append --accept-loss",
                "is for your own Kafka; add --bootstrap-servers");
        if (serve != null) {
            refuse(
                    "--check --parallelism --ui --max-delay --idle-after --checkpoint-interval",
                    "is for the job, and --serve runs none");
            if (serve < 1 || serve > 65_535) {
                throw new BadInputException("--serve takes a port from 1 to 65535, like 9092");
            }
        }
    }

    void refuseIdleAfter() {
        refuse("--idle-after", "is for topics without an end; in this run a partition that is read out is finished");
    }

    private void refuse(String names, String why) {
        for (String name : names.split(" ", -1)) {
            if (isGiven(name)) {
                throw new BadInputException(name + " " + why);
            }
        }
    }
}
