package flinkjoins.common.run;

import flinkjoins.common.options.Options;
import flinkjoins.rows.BadInputException;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.LocalStreamEnvironment;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.FileUtils;

/** Gives a job its environment: the cluster's under {@code flink run}, and otherwise a small Flink inside this JVM. */
public final class LocalFlink implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    private static final int USUAL_UI_PORT = 8081;

    private final Terminal terminal;
    private final boolean ui;
    private final Path folder = Files.createTempDirectory("flink-joins-");

    public LocalFlink(Terminal terminal, boolean ui) throws IOException {
        this.terminal = terminal;
        this.ui = ui;
        terminal.onInterrupt(this::close);
    }

    /** Sets how much Flink logs. It must be called before any of Flink's loggers is made. */
    public static void log(Options.LogLevel level) {
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", level.name());
    }

    /** Whether this program was started by {@code flink run}. */
    public static boolean isOnCluster() {
        return !(StreamExecutionEnvironment.getExecutionEnvironment() instanceof LocalStreamEnvironment);
    }

    /** A folder that is deleted when the run ends. */
    public Path folder() {
        return folder;
    }

    public StreamExecutionEnvironment environment(Configuration job) throws IOException {
        Configuration settings = new Configuration();
        if (!isOnCluster()) {
            localSettings().forEach(settings::setString);
        } else if (ui) {
            throw new BadInputException("--ui is for local runs; a cluster has a web UI of its own");
        }
        settings.addAll(job);
        return StreamExecutionEnvironment.getExecutionEnvironment(settings);
    }

    private Map<String, String> localSettings() throws IOException {
        Map<String, String> settings = new HashMap<>();
        // Under exec:java the lesson is not on the system class path. Flink looks further only if this is not empty,
        settings.put("pipeline.classpaths", folder.toUri().toString());
        // and must then take the classes that are already loaded.
        settings.put("classloader.resolve-order", "parent-first");
        for (String host : List.of(
                "rest.address",
                "rest.bind-address",
                "jobmanager.bind-host",
                "taskmanager.host",
                "taskmanager.bind-host")) {
            settings.put(host, LOOPBACK);
        }
        settings.put("web.submit.enable", "false");
        settings.put("io.tmp.dirs", folder.toString());
        settings.put("web.tmpdir", folder.toString());
        // Small buffers keep the two inputs of a join level: whatever one of them is ahead by waits in state.
        settings.put("taskmanager.memory.segment-size", "4 kb");
        if (ui) {
            int port = uiPort();
            settings.put("rest.bind-port", Integer.toString(port));
            settings.put("metrics.fetcher.update-interval", "1 s");
            terminal.say("Flink's web UI: http://" + LOOPBACK + ":" + port);
        }
        return settings;
    }

    private static int uiPort() throws IOException {
        try (ServerSocket usual = new ServerSocket(USUAL_UI_PORT, 1, InetAddress.getLoopbackAddress())) {
            return usual.getLocalPort();
        } catch (BindException taken) {
            try (ServerSocket any = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                return any.getLocalPort();
            }
        }
    }

    @Override
    public void close() {
        FileUtils.deleteDirectoryQuietly(folder.toFile());
    }
}
