package flinkjoins.kafka.run;

import flinkjoins.rows.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/** A real Kafka of one node, which is its own controller, inside this JVM and on loopback. */
public final class Broker implements AutoCloseable {
    public static final int PARTITIONS = 3;

    private static final String LOOPBACK = "127.0.0.1";
    private static final String CLUSTER_ID = "flink-joins-broker-001";

    private final KafkaRaftServer server;
    private final Properties client = new Properties();
    private boolean closed;

    /** Starts it with the records that the folder holds, if any, and on a free port if {@code port} is 0. */
    public Broker(Path folder, int port, Map<String, String> more) throws Exception {
        String address;
        String controller;
        try (ServerSocket forClients = reserve(port);
                ServerSocket forController = reserve(0)) {
            address = LOOPBACK + ":" + forClients.getLocalPort();
            controller = LOOPBACK + ":" + forController.getLocalPort();
        }
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
                .setClusterId(CLUSTER_ID)
                .setNodeId(1)
                .setControllerListenerName("CONTROLLER")
                .setDirectories(List.of(folder.toString()))
                .setMetadataLogDirectory(folder.toString())
                .setIgnoreFormatted(true)
                .run();
        Properties settings = settings(folder, address, controller);
        settings.putAll(more);
        server = new KafkaRaftServer(KafkaConfig.fromProps(settings), Time.SYSTEM);
        server.startup();
        client.setProperty("bootstrap.servers", address);
    }

    private static ServerSocket reserve(int port) throws IOException {
        try {
            return new ServerSocket(port, 1, InetAddress.getAllByName(LOOPBACK)[0]);
        } catch (BindException e) {
            throw new BadInputException("port " + port + " is taken or not allowed; choose another");
        }
    }

    private static Properties settings(Path folder, String address, String controller) {
        Properties settings = new Properties();
        settings.setProperty("process.roles", "broker,controller");
        settings.setProperty("node.id", "1");
        settings.setProperty("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
        settings.setProperty("controller.listener.names", "CONTROLLER");
        settings.setProperty("controller.quorum.voters", "1@" + controller);
        settings.setProperty("log.dirs", folder.toString());
        settings.setProperty("auto.create.topics.enable", "false");
        settings.setProperty("log.message.timestamp.after.max.ms", Long.toString(Long.MAX_VALUE));
        settings.setProperty("log.cleaner.dedupe.buffer.size", "2097152");
        // There is no other node to hand over to.
        settings.setProperty("controlled.shutdown.enable", "false");
        for (String one : List.of(
                "offsets.topic.replication.factor",
                "offsets.topic.num.partitions",
                "transaction.state.log.replication.factor",
                "transaction.state.log.min.isr",
                "transaction.state.log.num.partitions")) {
            settings.setProperty(one, "1");
        }
        return settings;
    }

    /** The settings for a client of this broker. */
    public Properties client() {
        return (Properties) client.clone();
    }

    public static void createTopics(Properties client, List<String> names)
            throws ExecutionException, InterruptedException {
        try (Admin admin = Admin.create(client)) {
            admin.createTopics(names.stream()
                            .map(name -> new NewTopic(name, PARTITIONS, (short) 1))
                            .toList())
                    .all()
                    .get();
            // That was the controller's answer. Until the broker has heard of a topic, a consumer finds no partitions.
            Set<String> known;
            do {
                known = admin.listTopics().names().get();
            } while (!known.containsAll(names));
        }
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            server.shutdown();
            server.awaitShutdown();
        }
    }
}
