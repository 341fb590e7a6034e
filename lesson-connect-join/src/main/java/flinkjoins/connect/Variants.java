package flinkjoins.connect;

import flinkjoins.joins.JoinType;
import flinkjoins.joins.MatchJoin;
import flinkjoins.rows.BadInputException;
import flinkjoins.runner.launch.OptionGroup;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The lesson's join with {@code --method} and {@code --within}. */
final class Variants extends OptionGroup {
    private enum Method {
        FUNCTION,
        LIBRARY
    }

    @Option(names = "--method", paramLabel = "HOW", description = "function (default), the join by hand; or library.")
    private Method method = Method.FUNCTION;

    @Option(names = "--within", paramLabel = "D", description = "How long an order waits for its payment. Default: 1h.")
    private @Nullable Duration within;

    @Override
    protected void check() {
        if (within != null && within.isNegative()) {
            throw new BadInputException("--within is negative; a payment cannot come before its order");
        }
    }

    DataStream<?> join(DataStream<Order> orders, DataStream<Payment> payments) {
        if (within == null) {
            return method == Method.FUNCTION
                    ? ConnectLesson.settle(orders, payments)
                    : ConnectLesson.settleWithLibrary(orders, payments);
        }
        return method == Method.FUNCTION
                ? orders.connect(payments).keyBy(Order::id, Payment::orderId).process(new MatchPayments(within))
                : MatchJoin.of(orders.keyBy(Order::id), payments.keyBy(Payment::orderId))
                        .between(Duration.ZERO, within)
                        .type(JoinType.FULL)
                        .apply(Settlement::of);
    }
}
