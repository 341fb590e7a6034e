package flinkjoins.kafka.topic;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import java.time.Duration;

/**
 * What the job reads and writes.
 *
 * @param idleAfter how long a partition that has nothing to read may hold its topic's watermark back
 * @param stopAtEnd whether the job ends with the records that the topics hold when it starts
 */
public record Setup(
        Client client,
        InputTopic<Order> orders,
        InputTopic<ExchangeRate> rates,
        String results,
        String deadLetters,
        Duration idleAfter,
        boolean stopAtEnd) {}
