package flinkjoins.kafka;

import static flinkjoins.kafka.Topics.order;
import static flinkjoins.kafka.Topics.rate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import flinkjoins.kafka.run.Broker;
import flinkjoins.testkit.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.FeatureUpdate;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.admin.UpdateFeaturesOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What may happen to the sinks' transactions. */
@Timeout(300)
class TransactionsIT {
    private static final long NOON = 1_600_000_000_000L;

    @TempDir
    private Path folder;

    /** Version 1 is the protocol of Kafka 3, which counts a transaction's epochs in another way. */
    @ParameterizedTest
    @ValueSource(shorts = {2, 1})
    void aTransactionThatTimedOutStopsTheJobAndOneThatWasCommittedDoesNot(short version) throws Exception {
        try (Topics topics = SharedBroker.topics("timeout" + version);
                Admin admin = topics.admin()) {
            useTransactionVersion(admin, version);
            Path file = Files.writeString(folder.resolve("client.properties"), "transaction.timeout.ms=8000");
            String options = topics.options() + "--client-properties '" + file + "' ";

            // The first savepoint's transaction is committed. Its id is then used again, for one that is aborted.
            Path committed;
            try (EndlessRun job = new EndlessRun(options + "--checkpoint-interval 9m")) {
                priceUncommitted(job, topics, admin, "A", NOON);
                committed = job.savepoint(folder);
            }
            try (EndlessRun job = new EndlessRun(options + "--checkpoint-interval 9m --resume '" + committed + "'")) {
                job.until(() -> !topics.results().isEmpty());
                job.savepoint(folder);
                priceUncommitted(job, topics, admin, "B", NOON + 100);
            }
            await().until(() -> open(admin, topics).isEmpty());

            Path lost;
            try (EndlessRun job = new EndlessRun(options + "--checkpoint-interval 9m --resume '" + committed + "'")) {
                job.until(() -> !open(admin, topics).isEmpty());
                lost = job.savepoint(folder);
            }
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> open(admin, topics).isEmpty());
            Run afterTheOutage = KafkaLessonTest.run(options + "--resume '" + lost + "'");
            assertThat(afterTheOutage.exitCode()).isOne();
            assertThat(afterTheOutage.err()).contains("Kafka aborted this checkpoint's transaction in topic timeout");
            assertThat(topics.prices()).containsExactly("A@2");

            try (EndlessRun job = new EndlessRun(options + "--accept-loss --resume '" + lost + "'")) {
                topics.send(topics.orders, 1, "not JSON");
                job.until(() -> !topics.reasons().isEmpty());
            }
            try (EndlessRun job = new EndlessRun(options + "--resume '" + committed + "'")) {
                job.until(() -> topics.results().size() > 1);
            }
            assertThat(topics.prices()).containsExactly("A@2", "B@2");
            useTransactionVersion(admin, (short) 2);
        }
    }

    @Test
    void aSavepointWhoseTransactionKafkaHasForgottenSaysHowToResume() throws Exception {
        Map<String, String> forgetful = Map.of(
                "transactional.id.expiration.ms", "4000",
                "transaction.remove.expired.transaction.cleanup.interval.ms", "200");
        try (Broker broker = new Broker(folder.resolve("kafka"), 0, forgetful);
                Topics topics = new Topics(broker.client(), "old");
                Admin admin = topics.admin()) {
            String resume;
            try (EndlessRun job = new EndlessRun(topics.options() + "--checkpoint-interval 9m")) {
                priceUncommitted(job, topics, admin, "A", NOON);
                resume = topics.options() + "--resume '" + job.stopWithSavepoint(folder) + "'";
            }
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> ids(admin, topics).isEmpty());

            assertThat(KafkaLessonTest.run(resume).err())
                    .contains("Kafka has forgotten this checkpoint's transaction", "resume with --accept-loss");
            try (EndlessRun job = new EndlessRun(resume + " --accept-loss")) {
                price(topics, "B", NOON + 100);
                job.until(() -> topics.results().size() > 1);
            }
            assertThat(topics.prices()).containsExactly("A@2", "B@2");
        }
    }

    @Test
    void twoJobsShareADeadLetterTopicAndEachReusesItsTransactionalIds() throws Exception {
        try (Topics one = SharedBroker.topics("one");
                Topics other = SharedBroker.topics("one-results-too");
                Admin admin = one.admin();
                EndlessRun first = new EndlessRun(one.options());
                EndlessRun second = new EndlessRun(other.options().replace(other.deadLetters, one.deadLetters))) {
            for (int round = 1; round <= 8; round++) {
                int letters = 2 * round;
                one.send(one.orders, 0, "not JSON");
                other.send(other.orders, 0, "not JSON");
                first.until(() -> one.reasons().size() >= letters);
                second.until(() -> true);
            }

            assertThat(one.reasons()).hasSize(16).doesNotHaveDuplicates();
            assertThat(ids(admin, one)).as("the ids of two sinks").hasSizeBetween(2, 6);
        }
    }

    /** Sends an order, its rate, and a later rate. The orders' watermark is moved by an order that never comes out. */
    private static void price(Topics topics, String order, long time) throws Exception {
        topics.send(topics.rates, 0, rate("CNY", "2", time), rate("CNY", "2", time + 20));
        topics.send(topics.orders, 0, order(order, "CNY", time + 10), order("waits", "CNY", NOON + 1_000));
    }

    private static void priceUncommitted(EndlessRun job, Topics topics, Admin admin, String order, long time)
            throws Exception {
        price(topics, order, time);
        job.until(() -> !open(admin, topics).isEmpty());
    }

    private static List<TransactionListing> ids(Admin admin, Topics topics) throws Exception {
        return admin.listTransactions().all().get().stream()
                .filter(each -> each.transactionalId().contains(topics.results + ":"))
                .toList();
    }

    private static List<TransactionListing> open(Admin admin, Topics topics) throws Exception {
        return ids(admin, topics).stream()
                .filter(each -> each.state() == TransactionState.ONGOING)
                .toList();
    }

    private static void useTransactionVersion(Admin admin, short version) throws Exception {
        FeatureUpdate.UpgradeType change =
                version == 2 ? FeatureUpdate.UpgradeType.UPGRADE : FeatureUpdate.UpgradeType.SAFE_DOWNGRADE;
        admin.updateFeatures(
                        Map.of("transaction.version", new FeatureUpdate(version, change)), new UpdateFeaturesOptions())
                .all()
                .get();
    }
}
