package flinkjoins.starter;

import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.LocalStreamEnvironment;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Settings for the small Flink that starts inside this JVM when a job is run from Maven, an IDE or a test. */
final class LocalRun {

    /** The settings for a local run. Under {@code flink run} there are none, so the cluster's own apply. */
    static Configuration settings() {
        if (!(StreamExecutionEnvironment.getExecutionEnvironment() instanceof LocalStreamEnvironment)) {
            return new Configuration();
        }
        String classes = LocalRun.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString();
        return Configuration.fromMap(Map.of(
                "parallelism.default", "1",
                // Under mvn exec:java, Flink finds the job's classes only with these two.
                "pipeline.classpaths", classes,
                "classloader.resolve-order", "parent-first",
                // Flink would otherwise accept jobs from any machine on the network.
                "rest.bind-address", "127.0.0.1",
                "jobmanager.bind-host", "127.0.0.1",
                "taskmanager.bind-host", "127.0.0.1"));
    }

    private LocalRun() {}
}
