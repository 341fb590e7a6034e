package flinkjoins.outer;

import flinkjoins.common.data.OrderData;
import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Run;
import java.util.function.BiFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.junit.jupiter.api.Test;

class ExerciseTest {

    @Test
    void givesUnpricedOrdersASecondChance() {
        check(Exercise::convertWithSecondChance);
    }

    static void check(BiFunction<DataStream<Order>, DataStream<ExchangeRate>, DataStream<PricedOrder>> answer) {
        String inputs = Inputs.of("""
                orderNo,currency,total,time
                2001ms-before,CNY,60.00,7999
                2000ms-before,CNY,60.00,8000
                near-the-first,CNY,60.00,10400
                2000ms-after,CNY,60.00,13000
                2001ms-after,CNY,60.00,13001
                """, """
                from,to,rate,time
                CNY,USD,5.00,10000
                CNY,USD,6.00,11000
                """);

        Run.of(Run.joining(OrderData.ORDERS, OrderData.RATES, answer, OrderData.AS_JSON), inputs)
                .assertRows("""
                        {"orderNo":"2001ms-before","total":60.00,"from":"CNY","to":null,"rate":null,"converted":null}
                        {"orderNo":"2000ms-before","total":60.00,"from":"CNY","to":"USD","rate":5.00,"converted":12.00}
                        {"orderNo":"near-the-first","total":60.00,"from":"CNY","to":"USD","rate":5.00,"converted":12.00}
                        {"orderNo":"2000ms-after","total":60.00,"from":"CNY","to":"USD","rate":6.00,"converted":10.00}
                        {"orderNo":"2001ms-after","total":60.00,"from":"CNY","to":null,"rate":null,"converted":null}
                        """);
    }
}
