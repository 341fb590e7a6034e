package flinkjoins.interval;

import flinkjoins.common.data.OrderData;
import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Run;
import java.util.function.BiFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.junit.jupiter.api.Test;

class ExerciseTest {

    @Test
    void pricesOrdersAtRecentDollarRatesOnly() {
        check(Exercise::convertAtRecentDollarRate);
    }

    static void check(BiFunction<DataStream<Order>, DataStream<ExchangeRate>, DataStream<?>> answer) {
        String inputs = Inputs.of("""
                orderNo,currency,total,time
                with-a-rate,CNY,60.00,2000
                just-before-a-rate,CNY,60.00,2999
                a-second-after-the-last,CNY,60.00,4000
                """, """
                from,to,rate,time
                CNY,USD,4.00,1000
                CNY,USD,5.00,2000
                CNY,EUR,8.00,2900
                CNY,USD,6.00,3000
                """);

        Run.of(Run.joining(OrderData.ORDERS, OrderData.RATES, answer, OrderData.AS_JSON), inputs)
                .assertRows("""
                        {"orderNo":"with-a-rate","total":60.00,"from":"CNY","to":"USD","rate":5.00,"converted":12.00}
                        {"orderNo":"just-before-a-rate","total":60.00,"from":"CNY","to":"USD","rate":5.00,"converted":12.00}
                        """);
    }
}
