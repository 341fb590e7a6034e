package flinkjoins.kafka;

import flinkjoins.kafka.run.Broker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;

/** One broker that stands in for the user's own in all tests, and lasts as long as this JVM. */
public final class SharedBroker {
    private static @Nullable Broker broker;

    private SharedBroker() {}

    public static synchronized Topics topics(String prefix) throws Exception {
        if (broker == null) {
            Path folder = Files.createTempDirectory("flink-joins-");
            Broker started =
                    new Broker(folder, 0, Map.of("transaction.abort.timed.out.transaction.cleanup.interval.ms", "200"));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                started.close();
                FileUtils.deleteDirectoryQuietly(folder.toFile());
            }));
            broker = started;
        }
        return new Topics(broker.client(), prefix);
    }
}
