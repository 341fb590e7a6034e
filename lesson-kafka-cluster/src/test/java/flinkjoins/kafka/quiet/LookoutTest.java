package flinkjoins.kafka.quiet;

import static flinkjoins.kafka.Topics.rate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.common.data.OrderData;
import flinkjoins.kafka.SharedBroker;
import flinkjoins.kafka.Topics;
import flinkjoins.kafka.topic.Client;
import flinkjoins.kafka.topic.InputTopic;
import flinkjoins.kafka.topic.Tail;
import flinkjoins.rows.ReadSettings;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class LookoutTest {
    private static final long NOON = 1_600_000_000_000L;

    private static Lookout lookout(Topics topics, Duration patience) {
        ReadSettings settings = ReadSettings.plain(ZoneOffset.UTC, false);
        return new Lookout(
                new InputTopic<>(topics.rates, 3, OrderData.RATES, settings, Duration.ofSeconds(1)),
                topics.client,
                patience);
    }

    @Test
    void onlyAPartitionWithNothingLeftToReadTakesItsTopicsWatermarkAndNotAtOnce() throws Exception {
        try (Topics topics = SharedBroker.topics("lookout");
                Lookout hasty = lookout(topics, Duration.ZERO);
                Lookout patient = lookout(topics, Duration.ofHours(1))) {
            TopicPartition unread = new TopicPartition(topics.rates, 1);
            TopicPartition empty = new TopicPartition(topics.rates, 2);
            Map<TopicPartition, Long> next = Map.of(unread, -2L, empty, -2L);
            assertThat(hasty.watermarks(next)).isEmpty();

            topics.send(topics.rates, 0, rate("CNY", "2", NOON), "not JSON");
            topics.send(topics.rates, 1, rate("EUR", "2", NOON - 60_000));

            assertThat(hasty.watermarks(next)).isEqualTo(Map.of(empty, NOON - 1_001));
            assertThat(hasty.watermarks(Map.of(unread, 1L))).isEqualTo(Map.of(unread, NOON - 1_001));
            assertThat(patient.watermarks(next)).isEmpty();
        }
    }

    @Test
    void openTransactionIsSomethingToReadAndAnAbortedOneIsNot() throws Exception {
        Properties transactional = new Properties();
        transactional.setProperty("transactional.id", "publisher");
        try (Topics topics = SharedBroker.topics("transactions");
                Producer<byte[], byte[]> publisher = new Client(topics.client.servers(), transactional).producer();
                Tail tail = new Tail(topics.client, topics.rates)) {
            TopicPartition partition = new TopicPartition(topics.rates, 0);
            publisher.initTransactions();
            publisher.beginTransaction();
            publisher
                    .send(new ProducerRecord<>(
                            topics.rates, 0, null, rate("CNY", "2", NOON).getBytes(UTF_8)))
                    .get();
            assertThat(tail.isEmptyFrom(partition, 0)).isFalse();

            publisher.abortTransaction();
            tail.readToEnd(record -> {});
            assertThat(tail.isEmptyFrom(partition, 0)).isTrue();
        }
    }
}
