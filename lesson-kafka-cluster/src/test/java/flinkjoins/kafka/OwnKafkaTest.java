package flinkjoins.kafka;

import static flinkjoins.kafka.KafkaLessonTest.run;
import static flinkjoins.kafka.Topics.order;
import static flinkjoins.kafka.Topics.rate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.Run;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class OwnKafkaTest {
    private static final long NOON = 1_600_000_000_000L;

    @Test
    void unreadableRecordsBecomeDeadLettersAndASecondRunIsRefused() throws Exception {
        long start = System.currentTimeMillis();
        try (Topics topics = SharedBroker.topics("bad");
                Admin admin = topics.admin()) {
            topics.send(topics.rates, 0, rate("CNY", "4", NOON), rate("CNY", "0", NOON + 1));
            topics.send(topics.rates, 0, rate("CNY", "5", 0).replace(":0}", ":\"2020-09-13T12:26:40.002700Z\"}"));
            topics.send(topics.orders, 1, "not JSON", order("typo", "CNY", 10 * NOON), order("A", "CNY", NOON + 5));
            topics.send(topics.orders, 2, new byte[] {(byte) 0xFF});
            topics.send(topics.orders, 2, (byte[]) null);
            topics.send(topics.orders, 2, "x".repeat(1_048_000));
            topics.send(
                    topics.orders, 0, order("\u0001".repeat(200_000), "CNY", NOON), "{\"a\":" + "/**/".repeat(60_000));
            Set<String> names = admin.listTopics().names().get();

            Run run = run(topics.options() + "--stop-at-end --parallelism 2");

            assertThat(run.column("converted")).containsExactly("20.00");
            assertThat(run.err()).endsWith("1 result, 0 late, 8 bad\n");
            topics.settle();
            assertThat(String.join("\n", topics.reasons()))
                    .contains("bad record in bad-rates, partition 0, offset 1: column rate: \"0\" is not above zero")
                    .contains("offset 0: this is not one JSON object", "is in the future")
                    .contains("it is not UTF-8", "it has no value", "it is longer than");
            assertThat(topics.committed(topics.deadLetters))
                    .anySatisfy(letter -> assertThat(letter.value()).isEqualTo("not JSON".getBytes(UTF_8)));
            assertThat(topics.committed(topics.results))
                    .singleElement()
                    .satisfies(result -> assertThat(result.timestamp()).isGreaterThanOrEqualTo(start));
            assertThat(admin.listTopics().names().get()).isEqualTo(names);
            assertThat(run(topics.options()).refusal()).contains("would price every order again");
        }
    }

    @Test
    void nothingIsLoadedOrCreatedAndTheOutputTopicsMustBeNamed() throws Exception {
        try (Topics topics = SharedBroker.topics("refused")) {
            String servers = "--bootstrap-servers " + topics.servers();

            assertThat(run(servers).refusal()).contains("name the topics that the job may write to");
            assertThat(run(topics.options() + "--left generate").refusal()).contains("nothing is ever loaded");
            assertThat(run(servers + " --results-topic a --dead-letter-topic b").refusal())
                    .contains("there is no topic b");
            assertThat(run(servers + " --results-topic orders --dead-letter-topic b")
                            .refusal())
                    .contains("four different names");
            assertThat(run(topics.options() + "--stop-at-end --resume file:/saved")
                            .refusal())
                    .contains("leave out --stop-at-end");
            assertThat(run(topics.options() + "--resume nowhere").refusal()).contains("it has no file _metadata");
        }
    }

    @Test
    void brokerThatDoesNotAnswerIsNamedAndPasswordsAreNot(@TempDir Path folder) throws Exception {
        try (ServerSocket deaf = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            Path file = folder.resolve("client.properties");
            String server = "127.0.0.1:" + deaf.getLocalPort();
            String arguments = "--bootstrap-servers " + server
                    + " --results-topic a --dead-letter-topic b --client-properties '" + file + "'";
            String login = """
                    security.protocol=SASL_PLAINTEXT
                    sasl.mechanism=PLAIN
                    sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username="me" \
                    """;

            Files.writeString(file, login + "password=\"open sesame\";");
            assertThat(run(arguments).refusal())
                    .contains(server, "no broker answered")
                    .doesNotContain("sesame");

            Files.writeString(file, login + "password=open sesame;");
            assertThat(run(arguments).refusal()).contains("sasl.jaas.config").doesNotContain("sesame");

            Files.writeString(file, "isolation.level=read_uncommitted");
            assertThat(run(arguments).refusal()).contains("the job sets isolation.level");
        }
    }
}
