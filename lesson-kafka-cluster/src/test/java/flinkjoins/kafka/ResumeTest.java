package flinkjoins.kafka;

import static flinkjoins.kafka.Topics.order;
import static flinkjoins.kafka.Topics.rate;
import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.Run;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.producer.Producer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What may happen to the input topics while the job is stopped. */
@Timeout(300)
class ResumeTest {
    private static final long NOON = 1_600_000_000_000L;

    @Test
    void aTopicMayGrowAndLoseWhatWasReadButAGapStopsTheJob(@TempDir Path folder) throws Exception {
        try (Topics topics = SharedBroker.topics("resumed");
                Admin admin = topics.admin()) {
            try (Producer<byte[], byte[]> bank =
                    topics.openTransaction(topics.rates, 0, rate("CNY", "2", NOON), rate("CNY", "4", NOON + 500))) {
                bank.commitTransaction();
            }
            topics.send(topics.orders, 0, order("A", "CNY", NOON + 10), order("B", "CNY", NOON + 30));
            String resume;
            try (EndlessRun job = new EndlessRun(topics.options())) {
                job.until(() -> !topics.results().isEmpty());
                resume = topics.options() + "--resume '" + job.stopWithSavepoint(folder) + "'";
            }

            // The third offset is the commit marker's. No rate follows, so the rates' watermark must have been saved.
            topics.deleteBefore(topics.rates, 0, 3);
            admin.createPartitions(Map.of(topics.orders, NewPartitions.increaseTo(4)))
                    .all()
                    .get();
            topics.send(topics.orders, 0, order("D", "CNY", NOON + 90));
            try (Producer<byte[], byte[]> till =
                    topics.openTransaction(topics.orders, 3, order("C", "CNY", NOON + 40))) {
                till.commitTransaction();
            }
            try (EndlessRun job = new EndlessRun(resume + " --parallelism 4")) {
                job.until(() -> topics.results().size() >= 3);
            }
            assertThat(topics.prices()).containsExactlyInAnyOrder("A@2", "B@2", "C@2");

            // This partition was empty at the savepoint.
            topics.send(topics.orders, 2, order("deleted", "CNY", NOON + 50));
            topics.deleteBefore(topics.orders, 2, 1);
            Run acrossAGap = KafkaLessonTest.run(resume);
            assertThat(acrossAGap.exitCode()).isOne();
            assertThat(acrossAGap.err())
                    .contains("Kafka no longer has the offsets that the job must read next, {resumed-orders-2=0}");

            try (EndlessRun job = new EndlessRun(resume + " --accept-loss")) {
                job.until(() -> topics.results().size() >= 5);
            }
        }
    }
}
