package flinkjoins.kafka.run;

import flinkjoins.kafka.connect.Connectors;
import flinkjoins.rows.BadInputException;
import flinkjoins.rows.ReadSettings;
import flinkjoins.runner.input.InputOptions;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.launch.Launcher;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Properties;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/** One run of the lesson: its options, its Kafka, its Flink, and what it prints. */
public final class KafkaRun {
    private final Launcher launcher;
    private final InputOptions inputs;
    private final KafkaOptions options;
    private final StreamExecutionEnvironment env;
    private final Output output;
    private final @Nullable BuiltInKafka builtIn;
    private final Connectors kafka;

    /** Reads the command line, and starts the built-in broker or checks the Kafka that the options name. */
    public static KafkaRun start(String[] args, Map<String, String> settings) {
        InputOptions inputs = new InputOptions();
        KafkaOptions options = new KafkaOptions();
        Launcher launcher = Launcher.start(args, options, inputs);
        return launcher.attempt(() -> new KafkaRun(launcher, inputs, options, settings));
    }

    private KafkaRun(Launcher launcher, InputOptions inputs, KafkaOptions options, Map<String, String> settings)
            throws Exception {
        this.launcher = launcher;
        this.inputs = inputs;
        this.options = options;
        env = environment(launcher, options, settings);
        output = new Output(launcher, options.deadLetters);
        if (options.servers == null) {
            builtIn = new BuiltInKafka(launcher, inputs, options, output);
            kafka = new Connectors(builtIn.client(), options.idleAfter, builtIn.endsTheJob(), false);
        } else {
            builtIn = null;
            boolean resumes = env.getConfiguration().get(StateRecoveryOptions.SAVEPOINT_PATH) != null;
            Properties client = OwnKafka.check(options, options.servers, resumes);
            kafka = new Connectors(client, options.idleAfter, options.stopAtEnd, options.acceptLoss);
        }
    }

    private static StreamExecutionEnvironment environment(
            Launcher launcher, KafkaOptions options, Map<String, String> settings) throws IOException {
        Configuration all = Configuration.fromMap(settings);
        if (!Launcher.isOnCluster()) {
            all.set(
                    CheckpointingOptions.CHECKPOINTS_DIRECTORY,
                    launcher.folder().toUri() + "checkpoints");
            // With its log off, a job that restarts for ever would look like one that waits.
            all.setString("restart-strategy.type", "fixed-delay");
            all.setString("restart-strategy.fixed-delay.attempts", "3");
        }
        all.addAll(options.flinkSettings());
        StreamExecutionEnvironment env = launcher.environment(all);
        if (env.getConfiguration().get(CheckpointingOptions.CHECKPOINTS_DIRECTORY) == null) {
            throw new BadInputException("this cluster has no execution.checkpointing.dir; add --checkpoints with a"
                    + " folder that all its machines share");
        }
        return env;
    }

    /** The cluster's environment under {@code flink run}, and otherwise that of a small Flink inside this JVM. */
    public StreamExecutionEnvironment environment() {
        return env;
    }

    public Connectors connectors() {
        return kafka;
    }

    public TopicNames topics() {
        return options.topics();
    }

    /** How far a row may be behind the newest row of its partition. */
    public Duration maxDelay(LessonInput<?> input) {
        return builtIn == null ? inputs.maxDelay().orElse(Duration.ofSeconds(5)) : builtIn.maxDelay(input);
    }

    /** Reads a record as the other lessons read a line of JSON. At work, Flink's JsonDeserializationSchema does this. */
    public <T> DeserializationSchema<T> json(LessonInput<T> input) {
        return new JsonFormat<>(input, builtIn == null ? inputs.settings() : ReadSettings.plain(ZoneOffset.UTC, false));
    }

    /** Runs the job. In this JVM, it also feeds the built-in broker, and prints what the job commits. */
    public void execute(String name) {
        launcher.run(() -> {
            if (Launcher.isOnCluster()) {
                env.execute(name);
                return;
            }
            try (Tail committed = new Tail(kafka.properties(), options.results, options.deadLetters)) {
                if (builtIn != null) {
                    builtIn.prepare(committed);
                } else if (!kafka.stopAtEnd() && options.checkpoints == null) {
                    output.say("the checkpoints end with this run; add --checkpoints FOLDER to be able to --resume it");
                }
                RunningJob job = new RunningJob(env.executeAsync(name));
                launcher.closeAtEnd(job);
                while (!kafka.stopAtEnd() && !job.hasEnded()) {
                    if (builtIn != null) {
                        builtIn.load();
                    }
                    output.follow(committed);
                }
                job.await();
                output.finish(committed);
            }
        });
    }
}
