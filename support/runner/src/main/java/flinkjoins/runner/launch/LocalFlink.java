package flinkjoins.runner.launch;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import org.apache.flink.util.FileUtils;

/** The settings and the temporary folder of a small Flink inside this JVM. */
final class LocalFlink implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    private static final int USUAL_UI_PORT = 8081;
    private static final int LEAST_POOL_THREADS = 8;

    private final Terminal terminal;
    private final Path folder;

    LocalFlink(Terminal terminal) {
        this.terminal = terminal;
        try {
            folder = Files.createTempDirectory("flink-joins-");
        } catch (IOException e) {
            throw TempFolder.unusable(e);
        }
    }

    @Override
    public void close() {
        FileUtils.deleteDirectoryQuietly(folder.toFile());
    }

    Path folder() {
        return folder;
    }

    Map<String, String> settings(boolean ui) throws IOException {
        widenCommonPool();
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

    /**
     * Flink waits for a job's start on a thread of Java's common pool, and the start needs another. On two cores the pool
     * has only one, so jobs that start together could wait for ever. A size that the user has set cannot be changed.
     */
    private static void widenCommonPool() {
        if (System.getProperty("java.util.concurrent.ForkJoinPool.common.parallelism") == null) {
            ForkJoinPool pool = ForkJoinPool.commonPool();
            pool.setParallelism(Math.max(pool.getParallelism(), LEAST_POOL_THREADS));
        }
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
}
