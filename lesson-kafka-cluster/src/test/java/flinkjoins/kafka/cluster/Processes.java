package flinkjoins.kafka.cluster;

import flinkjoins.testkit.Repository;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The JVMs that a test starts. All are ended on closing, or if the test's own JVM exits first. */
final class Processes implements AutoCloseable {
    static final String EVERYTHING = System.getProperty("java.class.path");

    /** What a distribution has: nothing of the course, of its libraries, or of Kafka. */
    static final String FLINK = Stream.of(EVERYTHING.split(File.pathSeparator, -1))
            .filter(entry -> entry.endsWith(".jar") && !Path.of(entry).startsWith(Repository.ROOT))
            .filter(entry -> !new File(entry).getName().matches("(fastjson|fastcsv|picocli|jackson).*|.*kafka.*"))
            .collect(Collectors.joining(File.pathSeparator));

    /** A process, and the files that take its two outputs. */
    record Jvm(Process process, Path out, Path err) {

        /** Sends SIGKILL. */
        void kill() {
            process.destroyForcibly().onExit().join();
        }
    }

    private final Path logs;
    private final List<Jvm> started = new CopyOnWriteArrayList<>();

    Processes(Path logs) throws IOException {
        this.logs = Files.createDirectories(logs);
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    Jvm start(String classPath, String main, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx768m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "-Dorg.slf4j.simpleLogger.showDateTime=true",
                "-Dorg.slf4j.simpleLogger.log.org.apache.kafka=warn",
                "-Djava.io.tmpdir=" + logs,
                main));
        command.addAll(arguments);
        String name = started.size() + "-" + main.substring(main.lastIndexOf('.') + 1);
        Path out = logs.resolve(name + ".out");
        Path err = logs.resolve(name + ".log");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
        builder.environment().put("CLASSPATH", classPath);
        builder.environment().put("FLINK_CONF_DIR", logs.toString());
        Jvm jvm = new Jvm(builder.start(), out, err);
        started.add(jvm);
        return jvm;
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            return socket.getLocalPort();
        }
    }

    @Override
    public void close() {
        started.forEach(Jvm::kill);
    }
}
