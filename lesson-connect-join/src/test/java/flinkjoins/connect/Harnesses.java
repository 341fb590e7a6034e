package flinkjoins.connect;

import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.transformations.TwoInputTransformation;
import org.apache.flink.streaming.util.KeyedTwoInputStreamOperatorTestHarness;

/** Puts a join under the operator harness, whoever wrote its operator. */
final class Harnesses {

    /** A harness around the operator that made {@code joined}. The job around that operator is never run. */
    @SuppressWarnings("unchecked")
    static <T> KeyedTwoInputStreamOperatorTestHarness<String, Order, Payment, T> around(DataStream<T> joined)
            throws Exception {
        var join = (TwoInputTransformation<Order, Payment, T>) joined.getTransformation();
        return new KeyedTwoInputStreamOperatorTestHarness<>(
                join.getOperator(), Order::id, Payment::orderId, Types.STRING);
    }

    private Harnesses() {}
}
