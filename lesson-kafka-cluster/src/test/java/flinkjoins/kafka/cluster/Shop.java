package flinkjoins.kafka.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.kafka.Topics;
import flinkjoins.testkit.Fixture;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Oracle;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Seeded orders and rates, out of order by less than the job allows, and the results that the reference gives. */
final class Shop {
    static final int ORDERS = 200_000;

    private static final int ORDERS_PER_RATE = 200;
    private static final long START = 1_600_000_000_000L;
    private static final long MILLIS_PER_ORDER = 10;
    private static final int MOST_DISORDER = 4_000;
    /** The last has no rates. */
    private static final List<String> CURRENCIES = List.of("CNY", "EUR", "JPY", "GBP", "CHF", "CAD", "XXX");

    private record Row(int currency, String json) {}

    private final List<Row> orders = new ArrayList<>();
    private final List<Row> rates = new ArrayList<>();
    private final List<String> results;

    Shop() {
        Random random = new Random(7);
        for (int i = 0; i < ORDERS; i++) {
            long now = START + i * MILLIS_PER_ORDER;
            int currency = random.nextInt(CURRENCIES.size());
            orders.add(new Row(
                    currency, Topics.order("o" + i, CURRENCIES.get(currency), now - random.nextInt(MOST_DISORDER))));
            if (i % ORDERS_PER_RATE == 0) {
                int from = random.nextInt(CURRENCIES.size() - 1);
                String rate = (1 + random.nextInt(9)) + "." + (10 + random.nextInt(90));
                rates.add(new Row(from, Topics.rate(CURRENCIES.get(from), rate, now - random.nextInt(MOST_DISORDER))));
            }
        }
        results = new Oracle(Fixture.MORE_ORDERS, Inputs.of(lines(orders), lines(rates)) + "--join temporal").rows();
    }

    private static String lines(List<Row> rows) {
        return rows.stream().map(Row::json).collect(Collectors.joining("\n"));
    }

    List<String> results() {
        return results;
    }

    /** Sends the orders between two percentages of them, to the first few partitions. */
    void sendOrders(Topics topics, int from, int to, int partitions) {
        send(topics, topics.orders, orders, from, to, partitions);
    }

    void sendRates(Topics topics, int from, int to, int partitions) {
        send(topics, topics.rates, rates, from, to, partitions);
    }

    /** Sends rows a day later, which move the watermarks past all the others, and stay waiting themselves. */
    void close(Topics topics, int partitions) throws Exception {
        for (int partition = 0; partition < partitions; partition++) {
            topics.send(topics.orders, partition, Topics.order("tomorrow", "CNY", START + 86_400_000));
            topics.send(topics.rates, partition, Topics.rate("CNY", "1", START + 86_400_000));
        }
    }

    private static void send(Topics topics, String topic, List<Row> rows, int from, int to, int partitions) {
        List<Future<?>> receipts = new ArrayList<>();
        for (Row row : rows.subList(rows.size() * from / 100, rows.size() * to / 100)) {
            receipts.add(topics.producer()
                    .send(new ProducerRecord<>(
                            topic, row.currency() % partitions, null, row.json().getBytes(UTF_8))));
        }
        topics.producer().flush();
        assertThat(receipts).allSatisfy(Future::get);
    }
}
