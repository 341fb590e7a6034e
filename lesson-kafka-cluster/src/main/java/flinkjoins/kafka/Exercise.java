package flinkjoins.kafka;

import flinkjoins.common.model.Order;
import org.apache.flink.streaming.api.datastream.DataStream;

/** The exercise at the end of this lesson's README. */
public final class Exercise {

    /**
     * Passes on the first order with each number, and drops its repeats, across crashes too. A number is forgotten when
     * the watermark is an hour past its order.
     */
    public static DataStream<Order> dropRepeats(DataStream<Order> orders) {
        // Your turn: this lets every repeat through.
        return orders.filter(order -> true).uid("drop-repeats");
    }

    private Exercise() {}
}
