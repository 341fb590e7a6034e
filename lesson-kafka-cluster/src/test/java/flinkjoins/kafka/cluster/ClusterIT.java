package flinkjoins.kafka.cluster;

import static flinkjoins.kafka.cluster.Cluster.until;
import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.fastjson2.JSONObject;
import flinkjoins.kafka.Topics;
import flinkjoins.testkit.Repository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.producer.Producer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever strikes the job, a read_committed consumer sees the reference join's rows: none lost, and none twice. */
@Timeout(600)
class ClusterIT {
    private static final Path JAR = Cluster.jar("lesson-kafka-cluster");

    private static Cluster cluster;
    private static Shop shop;

    private String job = "";

    @BeforeAll
    static void start() throws IOException {
        shop = new Shop();
        cluster = new Cluster();
    }

    @AfterEach
    void freeTheSlots() throws Exception {
        if (!job.isEmpty()) {
            cluster.cancel(job);
        }
    }

    @AfterAll
    static void stop() {
        if (cluster != null) {
            cluster.close();
        }
    }

    @Test
    void taskManagerIsKilled() throws Exception {
        try (Topics topics = new Topics(cluster.kafka(), "killed")) {
            // Three subtasks need both TaskManagers.
            submit("-p 3", topics, "");
            int sent = sendUntilWorkIsInFlight(topics, 3);

            cluster.killTaskManager();
            assertUnfinished(topics, sent);
            cluster.addTaskManager();

            finish(topics, sent, 3);
            assertThat(checkpoints().getJSONObject("counts").getIntValue("restored"))
                    .isPositive();
            assertThat(topics.reasons()).isEmpty();
        }
    }

    @Test
    void brokerIsKilledAndStaysAwayForLongerThanAPartitionMayIdle() throws Exception {
        try (Topics topics = new Topics(cluster.kafka(), "outage")) {
            submit("-p 2", topics, "--idle-after 2s");
            int sent = sendUntilWorkIsInFlight(topics, 2);

            cluster.killBroker();
            assertUnfinished(topics, sent);
            cluster.restartBroker();

            finish(topics, sent, 2);
            assertThat(topics.reasons()).isEmpty();
        }
    }

    @Test
    void jobIsStoppedWithASavepointAndResumedAtAnotherParallelism() throws Exception {
        try (Topics topics = new Topics(cluster.kafka(), "rescaled")) {
            submit("-p 2", topics, "");
            int sent = sendUntilWorkIsInFlight(topics, 3);
            // These orders are read, and can only wait in the join's state.
            shop.sendOrders(topics, sent, sent + 2, 3);

            String savepoint = Cluster.after(
                    "Savepoint completed. Path: ",
                    cluster.flink("stop --savepointPath PATH " + job, Cluster.FOLDER.resolve("savepoints")));
            topics.settle();
            assertUnfinished(topics, sent);
            shop.sendRates(topics, sent, sent + 2, 3);
            submit("-p 4 -s " + savepoint, topics, "");

            finish(topics, sent + 2, 3);
            assertThat(checkpoints().getJSONObject("latest").getJSONObject("restored"))
                    .containsEntry("is_savepoint", true);
            assertThat(cluster.rest("jobs/" + job).getJSONArray("vertices").toJavaList(JSONObject.class))
                    .filteredOn(vertex -> vertex.getString("name").startsWith("As-of join"))
                    .singleElement()
                    .satisfies(join -> assertThat(join).containsEntry("parallelism", 4));
            assertThat(topics.reasons()).isEmpty();
        }
    }

    @Test
    void aPartitionIsEmptyTheOrdersAreFarAheadAndSomeRecordsAreMalformed() throws Exception {
        try (Topics topics = new Topics(cluster.kafka(), "awkward")) {
            shop.sendOrders(topics, 0, 50, 2);
            topics.send(topics.orders, 0, "{\"orderNo\":", "[]");
            shop.sendOrders(topics, 50, 100, 2);
            shop.sendRates(topics, 0, 10, 2);
            topics.send(topics.rates, 1, Topics.rate("CNY", "-1", 1_600_000_000_000L));
            submit("-p 3", topics, "--idle-after 1s");

            until("the first results", () -> !topics.results().isEmpty());
            until(
                    "the reason for the wait",
                    () -> cluster.taskManagersOutput()
                            .contains(
                                    "The job waits for a newer row in topic awkward-rates, whose watermark is 2020-09-13T"));
            assertThat(topics.results()).hasSizeLessThan(Shop.ORDERS / 10);
            try (Producer<byte[], byte[]> bank = topics.openTransaction(topics.rates, 2, "to be aborted")) {
                until(
                        "the transaction to be named",
                        () -> cluster.taskManagersOutput()
                                .contains(
                                        "The job waits for the transaction that is open at offset 0 of awkward-rates-2"));
                bank.abortTransaction();
            }
            shop.sendRates(topics, 10, 100, 2);

            finish(topics, 100, 2);
            assertThat(topics.reasons()).hasSize(3).allMatch(reason -> reason.startsWith("bad "));
        }
    }

    @Test
    void anOrdinaryLessonsJarPrintsItsGoldenFile() throws Exception {
        String module = "lesson-16-interval-join";

        assertThat(cluster.flink("run PATH", Cluster.jar(module)).replaceFirst("Job has been submitted.*\\R", ""))
                .isEqualTo(Repository.read(Repository.ROOT.resolve(module + "/golden/default.jsonl")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"lesson-kafka-cluster", "lesson-16-interval-join"})
    void aBadOptionInTheWebUiIsAnErrorAndTheJobManagerLivesOn(String module) throws Exception {
        assertThat(cluster.submitOnTheWeb(Cluster.jar(module), "--no-such-option"))
                .contains("errors", "Unknown option: '--no-such-option'");
        assertThat(cluster.rest("overview").getIntValue("taskmanagers")).isEqualTo(2);
    }

    @Test
    void theStartersJarPrintsItsRows() throws Exception {
        cluster.flink("run PATH", Starter.JAR);

        assertThat(cluster.taskManagersOutput().lines().filter(line -> line.startsWith("Shipped[")))
                .containsExactlyInAnyOrder(
                        "Shipped[orderId=A, item=kettle, carrier=van]",
                        "Shipped[orderId=C, item=chair, carrier=truck]");
    }

    @Test
    void theStartersKafkaJobJoinsUntilARecordIsNotJsonAndWithThisLessonsSourceItGoesOn() throws Exception {
        try (Topics topics = Starter.topics(cluster.kafka())) {
            topics.send("shop-orders", 0, Starter.ORDER);
            topics.send("shop-shipments", 1, Starter.SHIPMENT);
            job = Cluster.after(
                    "JobID ",
                    cluster.flink(
                            "run -d -c flinkjoins.starter.KafkaShippingJob PATH " + topics.servers(), Starter.JAR));
            until("the result", () -> !topics.results().isEmpty());
            assertThat(topics.results()).containsExactly(Starter.SHIPPED);

            topics.send("shop-orders", 0, "not JSON");
            until(
                    "the failure",
                    () -> cluster.rest("jobs/" + job + "/exceptions")
                            .toString()
                            .contains("Failed to deserialize consumer record"));
            cluster.cancel(job);

            Path jar = Starter.withConnectors(Cluster.FOLDER.resolve("starter"));
            job = Cluster.after(
                    "JobID ", cluster.flink("run -d -c flinkjoins.starter.OwnJob PATH " + topics.servers(), jar));
            until("the dead letter", () -> !topics.reasons().isEmpty());
            assertThat(topics.reasons())
                    .singleElement()
                    .asString()
                    .startsWith("bad record in shop-orders, partition 0, offset 1");
        }
    }

    @Test
    void theJarHoldsTheJobAndTheConnectorButNeitherFlinkNorTheBroker() throws IOException {
        try (JarFile jar = new JarFile(JAR.toFile())) {
            assertThat(jar.stream().map(JarEntry::getName))
                    .contains(
                            "flinkjoins/joins/AsOfJoin.class", "org/apache/flink/connector/kafka/sink/KafkaSink.class")
                    .noneMatch(name -> name.matches("(kafka/server|scala|org/rocksdb|org/apache/flink/runtime)/.*"));
        }
        assertThat(Processes.FLINK).doesNotContain(Repository.ROOT.toString(), "kafka-clients", "connector-kafka");
    }

    private void submit(String flinkOptions, Topics topics, String options) throws Exception {
        job = Cluster.after(
                "JobID ",
                cluster.flink(
                        "run -d " + flinkOptions + " PATH " + topics.options() + "--checkpoint-interval 1s " + options,
                        JAR));
    }

    /** Returns the percentage that has been sent when some results are committed, and more are in a transaction. */
    private static int sendUntilWorkIsInFlight(Topics topics, int partitions) {
        send(topics, 0, 30, partitions);
        until("the first results", () -> !topics.results().isEmpty());
        int[] sent = {30};
        try (Admin admin = topics.admin()) {
            until("an open transaction", () -> {
                if (sent[0] < 90) {
                    send(topics, sent[0], ++sent[0], partitions);
                }
                return sent[0] >= 35
                        && admin.listTransactions().all().get().stream()
                                .anyMatch(open -> open.state() == TransactionState.ONGOING
                                        && open.transactionalId().contains(topics.results + ":results"));
            });
        }
        return sent[0];
    }

    private static void send(Topics topics, int from, int to, int partitions) {
        shop.sendRates(topics, from, to, partitions);
        shop.sendOrders(topics, from, to, partitions);
    }

    private static void assertUnfinished(Topics topics, int percentSent) {
        assertThat(topics.results()).isNotEmpty().hasSizeLessThan(Shop.ORDERS / 100 * percentSent);
    }

    /** Sends the rest, and compares the results once a further checkpoint has had its chance to commit more. */
    private void finish(Topics topics, int percentSent, int partitions) throws Exception {
        send(topics, percentSent, 100, partitions);
        shop.close(topics, partitions);
        until(
                "all results",
                () -> topics.results().size() >= Shop.ORDERS
                        || topics.reasons().stream().anyMatch(reason -> reason.startsWith("late")));
        int completed = completedCheckpoints();
        until("two more checkpoints", () -> completedCheckpoints() >= completed + 2);
        topics.settle();

        Map<String, Integer> surplus = new HashMap<>();
        topics.results().forEach(row -> surplus.merge(row, 1, Integer::sum));
        shop.results().forEach(row -> surplus.merge(row, -1, Integer::sum));
        List<Map.Entry<String, Integer>> wrong =
                surplus.entrySet().stream().filter(row -> row.getValue() != 0).toList();
        assertThat(wrong.stream().limit(10))
                .as("of %d rows that are missing (-1) or extra (1)", wrong.size())
                .isEmpty();
    }

    private int completedCheckpoints() throws Exception {
        return checkpoints().getJSONObject("counts").getIntValue("completed");
    }

    private JSONObject checkpoints() throws Exception {
        return cluster.rest("jobs/" + job + "/checkpoints");
    }
}
