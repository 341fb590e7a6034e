package flinkjoins.kafka;

import static flinkjoins.kafka.Topics.order;
import static flinkjoins.kafka.Topics.rate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What moves the job's watermark, and what must not. */
@Timeout(300)
class WatermarksTest {
    private static final long NOON = 1_600_000_000_000L;

    @Test
    void partitionsWithoutRowsAreNotWaitedForButAQuietRateTopicIs() throws Exception {
        // One of each source's four subtasks has no partition.
        try (Topics topics = SharedBroker.topics("quiet");
                EndlessRun job = new EndlessRun(topics.options() + "--parallelism 4")) {
            topics.send(topics.rates, 0, rate("CNY", "2", NOON), rate("CNY", "4", NOON + 20));
            for (int i = 0; i < 40; i++) {
                topics.send(topics.rates, 0, (byte[]) null);
            }
            topics.send(topics.orders, 1, order("A", "CNY", NOON + 10), order("B", "CNY", NOON + 40));
            topics.send(topics.orders, 1, order("C", "CNY", NOON + 90));
            job.until(() -> {
                topics.send(topics.rates, 1, (byte[]) null);
                return !topics.results().isEmpty();
            });

            topics.send(topics.orders, 2, order("late", "CNY", NOON + 5));
            topics.send(topics.rates, 0, rate("EUR", "8", NOON + 5));
            job.until(() -> topics.late().size() == 2);
            assertThat(topics.late()).containsExactlyInAnyOrder("late order", "late rate");
            assertThat(topics.prices()).containsExactly("A@2");

            // The late rate is the euro's newest, so it prices the next order in euros.
            topics.send(topics.orders, 1, order("D", "EUR", NOON + 90), order("E", "CNY", NOON + 200));
            topics.send(topics.rates, 0, rate("CNY", "5", NOON + 30), rate("CNY", "1", NOON + 100));
            job.until(() -> topics.results().size() == 4);
            assertThat(topics.prices()).containsExactlyInAnyOrder("A@2", "B@5", "C@5", "D@8");
        }
    }

    @Test
    void rowsFromTheFutureMakeNoOtherRowLateAndNoPriceWrong() throws Exception {
        long start = System.currentTimeMillis() - 60_000;
        try (Topics topics = SharedBroker.topics("ahead");
                EndlessRun job = new EndlessRun(topics.options())) {
            topics.send(topics.rates, 0, rate("CNY", "1", start), rate("CNY", "99", start + 300_000));
            topics.send(topics.rates, 0, rate("CNY", "2", start + 2_000), rate("CNY", "99", start + 300_001));
            topics.send(topics.orders, 0, order("A", "CNY", start + 1_000), order("ahead", "CNY", start + 300_000));
            topics.send(topics.orders, 0, order("B", "CNY", start + 3_000));
            long later = start + 50 * 60_000;
            byte[] stampedAhead = order("far-ahead", "CNY", later).getBytes(UTF_8);
            topics.producer().send(new ProducerRecord<>(topics.orders, 0, later, null, stampedAhead));
            job.until(() -> !topics.results().isEmpty());

            topics.send(topics.rates, 0, rate("CNY", "3", start + 2_500), rate("CNY", "4", start + 9_000));
            topics.send(topics.orders, 0, order("C", "CNY", start + 4_000), order("D", "CNY", start + 9_000));
            job.until(() -> topics.results().size() >= 3 || !topics.reasons().isEmpty());

            assertThat(topics.reasons()).isEmpty();
            assertThat(topics.prices()).containsExactlyInAnyOrder("A@1", "B@3", "C@3");
        }
    }

    @Test
    void aProducerWhoseClockIsFastDoesNotStopTheJob() throws Exception {
        try (Topics topics = SharedBroker.topics("fast");
                EndlessRun job = new EndlessRun(topics.options())) {
            topics.send(topics.rates, 0, rate("CNY", "2", NOON));
            topics.send(topics.orders, 0, order("A", "CNY", System.currentTimeMillis()));
            job.until(() -> {
                topics.send(topics.rates, 0, rate("CNY", "4", System.currentTimeMillis() + 120_000));
                topics.send(topics.orders, 0, order("B", "CNY", System.currentTimeMillis() + 120_000));
                return !topics.results().isEmpty();
            });

            assertThat(topics.prices()).containsExactly("A@2");
        }
    }

    @Test
    void aRateInAnOpenTransactionIsWaitedFor() throws Exception {
        try (Topics topics = SharedBroker.topics("open");
                Producer<byte[], byte[]> bank = topics.openTransaction(topics.rates, 1, rate("CNY", "4", NOON + 5));
                EndlessRun job = new EndlessRun(topics.options() + "--idle-after 0ms")) {
            topics.send(topics.rates, 0, rate("CNY", "2", NOON), rate("CNY", "8", NOON + 50));
            topics.send(topics.orders, 0, order("A", "CNY", NOON + 10), order("B", "CNY", NOON + 90));
            // Each dead letter takes a checkpoint, in which a watermark that did not wait would have moved on.
            for (int letters = 1; letters <= 4; letters++) {
                int expected = letters;
                topics.send(topics.orders, 0, "not JSON");
                job.until(() -> topics.reasons().size() == expected);
            }

            bank.commitTransaction();
            job.until(() -> !topics.results().isEmpty());
            assertThat(topics.prices()).containsExactly("A@4");
        }
    }
}
