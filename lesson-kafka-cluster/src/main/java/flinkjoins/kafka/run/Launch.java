package flinkjoins.kafka.run;

import flinkjoins.common.run.LocalFlink;
import flinkjoins.common.run.Terminal;
import flinkjoins.rows.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Starts the job, on the cluster under {@code flink run} and otherwise in this JVM. */
record Launch(Runner lesson, KafkaOptions options, LocalFlink flink, Terminal terminal) {
    private static final String NAME = "Price orders";
    private static final String URI = "\\w[\\w+.-]+:/.*";

    void onOwnKafka(String servers) throws Exception {
        StreamExecutionEnvironment env = environment();
        Setup setup;
        try (OwnKafka kafka = new OwnKafka(options, servers)) {
            setup = kafka.setup();
            boolean resumes = env.getConfiguration()
                    .getOptional(StateRecoveryOptions.SAVEPOINT_PATH)
                    .isPresent();
            if (resumes && options.stopAtEnd) {
                throw new BadInputException(
                        "a resumed job reads on as its checkpoint says, so leave out --stop-at-end");
            } else if (!resumes && !options.append) {
                kafka.refuseToRepeatResults();
            }
        }
        if (LocalFlink.isOnCluster()) {
            lesson.job().accept(env, setup);
            env.execute(NAME);
            return;
        }
        if (!options.stopAtEnd && options.checkpoints == null) {
            terminal.say("the checkpoints end with this run; add --checkpoints FOLDER to be able to --resume it");
        }
        Output output = new Output(terminal, setup.deadLetters());
        try (Tail committed = new Tail(setup.kafka().properties(), setup.results(), setup.deadLetters())) {
            try (RunningJob job = start(env, setup)) {
                while (!options.stopAtEnd && !job.hasEnded()) {
                    output.follow(committed);
                }
                job.await();
            }
            output.finish(committed);
        }
    }

    RunningJob start(StreamExecutionEnvironment env, Setup setup) throws Exception {
        lesson.job().accept(env, setup);
        return new RunningJob(env.executeAsync(NAME), terminal);
    }

    StreamExecutionEnvironment environment() throws IOException {
        Map<String, String> settings = new HashMap<>(lesson.settings());
        settings.put("execution.checkpointing.interval", options.checkpointInterval.toMillis() + " ms");
        if (!LocalFlink.isOnCluster()) {
            settings.put(
                    CheckpointingOptions.CHECKPOINTS_DIRECTORY.key(),
                    flink.folder().toUri() + "checkpoints");
            // With its log off, a job that restarts for ever would look like one that waits.
            settings.put("restart-strategy.type", "fixed-delay");
            settings.put("restart-strategy.fixed-delay.attempts", "3");
        }
        if (!LocalFlink.isOnCluster() || options.isGiven("--parallelism")) {
            settings.put("parallelism.default", Integer.toString(options.parallelism()));
        }
        if (options.checkpoints != null) {
            settings.put(CheckpointingOptions.CHECKPOINTS_DIRECTORY.key(), uri(options.checkpoints));
        }
        if (options.resume != null) {
            if (!options.resume.matches(URI) && !Files.exists(Path.of(options.resume, "_metadata"))) {
                throw new BadInputException(
                                "it has no file _metadata; name a savepoint's folder, or FOLDER/JOB_ID/chk-N")
                        .at("--resume " + options.resume);
            }
            settings.put(StateRecoveryOptions.SAVEPOINT_PATH.key(), uri(options.resume));
        }
        StreamExecutionEnvironment env = flink.environment(Configuration.fromMap(settings));
        if (env.getConfiguration().get(CheckpointingOptions.CHECKPOINTS_DIRECTORY) == null) {
            throw new BadInputException(
                    "this cluster has no execution.checkpointing.dir; add --checkpoints with a folder that"
                            + " all its machines share");
        }
        return env;
    }

    private static String uri(String place) {
        return place.matches(URI) ? place : "file:" + Path.of(place).toAbsolutePath();
    }
}
