package flinkjoins.kafka.run;

import flinkjoins.common.run.Check;
import flinkjoins.common.run.LocalFlink;
import flinkjoins.common.run.Terminal;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * Runs the job as a program.
 *
 * @param settings Flink's settings, wherever the job runs
 */
public record Runner(Map<String, String> settings, BiConsumer<StreamExecutionEnvironment, Setup> job) {

    /** Runs it, and returns the exit code. */
    public int run(Terminal terminal, String... args) {
        KafkaOptions options = new KafkaOptions();
        return terminal.run(options, args, () -> {
            LocalFlink.log(options.log);
            options.refuseMisfits(LocalFlink.isOnCluster());
            if (options.check) {
                return Check.run(
                        Runner.class.getClassLoader(), options.golden(), terminal, checked -> run(options, checked));
            }
            run(options, terminal);
            return true;
        });
    }

    private void run(KafkaOptions options, Terminal terminal) throws Exception {
        try (LocalFlink flink = new LocalFlink(terminal, options.ui)) {
            Launch launch = new Launch(this, options, flink, terminal);
            if (options.servers != null) {
                launch.onOwnKafka(options.servers);
            } else {
                BuiltInKafka.run(launch);
            }
        }
    }
}
