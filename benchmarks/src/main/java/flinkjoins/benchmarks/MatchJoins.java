package flinkjoins.benchmarks;

import flinkjoins.connect.MatchPayments;
import flinkjoins.connect.Order;
import flinkjoins.connect.Payment;
import flinkjoins.connect.Settlement;
import flinkjoins.joins.MatchJoin;
import java.time.Duration;
import java.time.Instant;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;

/**
 * The connect lesson's hand-written function, and the match join on the same records. Those have no field for a row's
 * number or text, so their ids carry both.
 */
final class MatchJoins {
    private MatchJoins() {}

    static DataStream<Long> byHand(Input input) {
        return results(orders(input).connect(payments(input)).process(new MatchPayments(limit(input))));
    }

    static DataStream<Long> library(Input input) {
        return results(MatchJoin.of(orders(input), payments(input))
                .between(Duration.ZERO, limit(input))
                .fullOuter()
                .apply(Settlement::of));
    }

    private static Duration limit(Input input) {
        return Duration.ofMillis(input.shape().upper());
    }

    private static KeyedStream<Order, String> orders(Input input) {
        return input.left()
                .map(row -> new Order(id(row), Instant.ofEpochMilli(row.time())))
                .keyBy(order -> order.id().substring(0, order.id().indexOf(' ')));
    }

    private static KeyedStream<Payment, String> payments(Input input) {
        return input.right()
                .map(row -> new Payment(id(row), row.key(), Instant.ofEpochMilli(row.time())))
                .keyBy(Payment::orderId);
    }

    private static String id(Event row) {
        return row.key() + " " + row.text() + " " + row.number();
    }

    private static long number(String id) {
        return Long.parseLong(id, id.lastIndexOf(' ') + 1, id.length(), 10);
    }

    private static DataStream<Long> results(DataStream<Settlement> settled) {
        return settled.flatMap(
                (result, out) -> {
                    if (result.order() != null) {
                        long payment = result.payment() == null
                                ? Meter.NO_PARTNER
                                : number(result.payment().id());
                        out.collect(Meter.result(number(result.order().id()), payment));
                    }
                },
                Types.LONG);
    }
}
