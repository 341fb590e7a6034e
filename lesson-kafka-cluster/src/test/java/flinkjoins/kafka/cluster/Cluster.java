package flinkjoins.kafka.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;
import flinkjoins.kafka.cluster.Processes.Jvm;
import flinkjoins.testkit.Repository;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.flink.util.FileUtils;

/** A JobManager, two TaskManagers and a Kafka broker, each a process on loopback. Their logs are in target/cluster. */
final class Cluster implements AutoCloseable {
    static final Path FOLDER = Repository.ROOT.resolve("lesson-kafka-cluster/target/cluster");
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Processes processes;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final int restPort = Processes.freePort();
    private final int kafkaPort = Processes.freePort();
    private final List<Jvm> taskManagers = new ArrayList<>();
    private Jvm broker;

    Cluster() throws IOException {
        FileUtils.deleteDirectory(FOLDER.toFile());
        processes = new Processes(FOLDER);
        Repository.write(FOLDER.resolve("config.yaml"), """
                jobmanager.rpc.address: 127.0.0.1
                jobmanager.rpc.port: %d
                jobmanager.bind-host: 127.0.0.1
                rest.address: 127.0.0.1
                rest.bind-address: 127.0.0.1
                rest.port: %d
                taskmanager.host: 127.0.0.1
                taskmanager.bind-host: 127.0.0.1
                taskmanager.numberOfTaskSlots: 2
                # A distribution's scripts work these out from the size of the process.
                taskmanager.cpu.cores: 1
                taskmanager.memory.task.heap.size: 512m
                taskmanager.memory.task.off-heap.size: 0m
                taskmanager.memory.managed.size: 128m
                taskmanager.memory.network.min: 64m
                taskmanager.memory.network.max: 64m
                taskmanager.memory.framework.heap.size: 128m
                taskmanager.memory.framework.off-heap.size: 128m
                taskmanager.memory.jvm-metaspace.size: 256m
                taskmanager.memory.jvm-overhead.min: 192m
                taskmanager.memory.jvm-overhead.max: 192m
                # Two heartbeats that cannot be delivered mark a TaskManager as dead.
                heartbeat.interval: 1s
                web.refresh-interval: 200ms
                execution.checkpointing.dir: %s
                """.formatted(
                        Processes.freePort(), restPort, FOLDER.toUri() + "checkpoints"));
        processes.start(
                Processes.FLINK,
                "org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint",
                List.of("--configDir", FOLDER.toString()));
        addTaskManager();
        addTaskManager();
        broker = startBroker();
        until("two TaskManagers", () -> rest("overview").getIntValue("taskmanagers") == 2);
    }

    /** Waits for a condition, and takes an exception for "not yet". */
    static void until(String what, Callable<Boolean> condition) {
        await(what).atMost(PATIENCE).pollInSameThread().ignoreExceptions().until(condition);
    }

    Properties kafka() {
        Properties client = new Properties();
        client.setProperty("bootstrap.servers", "127.0.0.1:" + kafkaPort);
        return client;
    }

    void killBroker() {
        broker.kill();
    }

    void restartBroker() throws IOException {
        broker = startBroker();
    }

    private Jvm startBroker() throws IOException {
        Jvm started = processes.start(
                Processes.EVERYTHING,
                BrokerProcess.class.getName(),
                List.of(FOLDER.resolve("kafka").toString(), Integer.toString(kafkaPort)));
        until("the broker", () -> Repository.read(started.out()).contains(BrokerProcess.READY));
        return started;
    }

    void killTaskManager() {
        taskManagers.remove(0).kill();
    }

    void addTaskManager() throws IOException {
        taskManagers.add(processes.start(
                Processes.FLINK,
                "org.apache.flink.runtime.taskexecutor.TaskManagerRunner",
                List.of("--configDir", FOLDER.toString())));
    }

    /** Runs Flink's command line, as {@code bin/flink} does, and returns its standard output. */
    String flink(String arguments, Path... paths) throws IOException, InterruptedException {
        List<Path> left = new ArrayList<>(List.of(paths));
        List<String> words = Pattern.compile(" +")
                .splitAsStream(arguments)
                .map(word -> word.equals("PATH") ? left.remove(0).toString() : word)
                .toList();
        Jvm cli = processes.start(Processes.FLINK, "org.apache.flink.client.cli.CliFrontend", words);
        assertThat(cli.process().waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .isTrue();
        assertThat(cli.process().exitValue()).as(Repository.read(cli.err())).isZero();
        return Repository.read(cli.out());
    }

    static Path jar(String module) {
        return Repository.ROOT.resolve(module + "/target/" + module + "-cluster.jar");
    }

    static String after(String text, String output) {
        Matcher word = Pattern.compile(text + "(.+)").matcher(output);
        assertThat(word.find()).as(output).isTrue();
        return word.group(1).strip();
    }

    void cancel(String job) throws IOException, InterruptedException {
        send(request("jobs/" + job).method("PATCH", BodyPublishers.noBody()));
        until(
                "the job to end",
                () -> rest("jobs/" + job + "/status").getString("status").matches("CANCELED|FINISHED|FAILED"));
    }

    /** Uploads a jar and runs it, as the web UI does, and returns the JobManager's answer. */
    String submitOnTheWeb(Path jar, String... arguments) throws IOException, InterruptedException {
        String head = "--cut\r\nContent-Disposition: form-data; name=\"jarfile\"; filename=\"job.jar\"\r\n\r\n";
        String uploaded = send(request("jars/upload")
                .header("Content-Type", "multipart/form-data; boundary=cut")
                .POST(BodyPublishers.concat(
                        BodyPublishers.ofString(head),
                        BodyPublishers.ofFile(jar),
                        BodyPublishers.ofString("\r\n--cut--\r\n"))));
        Path stored = Path.of(JSON.parseObject(uploaded).getString("filename"));
        return send(request("jars/" + stored.getFileName() + "/run")
                .POST(BodyPublishers.ofString(
                        JSONObject.of("programArgsList", arguments).toString())));
    }

    /** All that the TaskManagers have printed and logged. */
    String taskManagersOutput() {
        return taskManagers.stream()
                .map(jvm -> Repository.read(jvm.out()) + Repository.read(jvm.err()))
                .collect(Collectors.joining());
    }

    JSONObject rest(String path) throws IOException, InterruptedException {
        return JSON.parseObject(send(request(path)));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + restPort + "/" + path));
    }

    private String send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return http.send(request.build(), HttpResponse.BodyHandlers.ofString()).body();
    }

    @Override
    public void close() {
        processes.close();
    }
}
