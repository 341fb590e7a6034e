package flinkjoins.kafka.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.kafka.Topics;
import flinkjoins.kafka.run.Broker;
import flinkjoins.testkit.Repository;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** The starter project, as its README and this lesson's describe it. {@code .ci/starter} builds its jar. */
final class Starter {
    static final Path JAR = Repository.ROOT.resolve("starter/target/starter.jar");
    static final String ORDER = example("shop-orders");
    static final String SHIPMENT = example("shop-shipments");
    static final String SHIPPED = example("shop-shipped");

    private static final Path LESSON = Repository.ROOT.resolve("lesson-kafka-cluster");

    private Starter() {}

    private static String example(String topic) {
        String readme = Repository.read(Repository.ROOT.resolve("starter/README.md"));
        return Cluster.after("\\| `" + topic + "` \\| \\w+ \\| `", readme).replace("` |", "");
    }

    static Topics topics(Properties client) throws Exception {
        Broker.createTopics(client, List.of("shop-late-orders", "shop-late-shipments"));
        return new Topics(client, "shop-orders", "shop-shipments", "shop-shipped", "shop-dead-letters");
    }

    /** The starter's jar with the package {@code connect} and the code under "Your own job", and no more of the course. */
    static Path withConnectors(Path folder) throws IOException {
        String fromThePage = Repository.read(LESSON.resolve("README.md"))
                .replaceFirst("(?s).*## Your own job.*?```java(.*?)```.*", "$1");
        Path main = folder.resolve("OwnJob.java");
        Files.createDirectories(folder);
        Files.writeString(main, """
                package flinkjoins.starter;
                import flinkjoins.kafka.connect.*;
                import flinkjoins.starter.ShippingJob.Order;
                import java.util.Properties;
                import org.apache.flink.formats.json.JsonDeserializationSchema;
                import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
                import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
                public class OwnJob {
                    public static void main(String[] args) throws Exception {
                        String brokers = args[0];
                        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
                        env.enableCheckpointing(500);
                        %s
                        env.execute();
                    }
                }
                """.formatted(fromThePage));
        String classes = folder.resolve("classes").toString();
        List<String> arguments = new ArrayList<>(
                List.of("-d", classes, "-cp", JAR + File.pathSeparator + Processes.FLINK, main.toString()));
        try (Stream<Path> sources = Files.list(LESSON.resolve("src/main/java/flinkjoins/kafka/connect"))) {
            sources.forEach(source -> arguments.add(source.toString()));
        }
        run("javac", arguments.toArray(String[]::new));
        Path jar = Files.copy(JAR, folder.resolve("own.jar"));
        run("jar", "--update", "--file", jar.toString(), "-C", classes, ".");
        return jar;
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .as(tool)
                .isZero();
    }
}
