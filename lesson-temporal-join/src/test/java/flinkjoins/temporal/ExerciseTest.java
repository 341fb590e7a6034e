package flinkjoins.temporal;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.testkit.Fixture;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Oracle;
import flinkjoins.testkit.Run;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;
import org.junit.jupiter.api.Test;

class ExerciseTest {

    @Test
    void pricesEachOrderOnceAtTheRateInForce() {
        check(new Exercise());
    }

    static void check(KeyedCoProcessFunction<String, Order, ExchangeRate, PricedOrder> answer) {
        String inputs = Inputs.of("""
                orderNo,currency,total,time
                before-any-rate,CNY,60.00,500
                with-the-first,CNY,60.00,1000
                twin-a,CNY,60.00,3500
                twin-b,CNY,60.00,3500
                in-euros,EUR,60.00,3600
                long-after,CNY,60.00,9000
                out-of-order,CNY,60.00,2500
                """, """
                from,to,rate,time
                CNY,USD,2.00,1000
                CNY,USD,4.00,3000
                CNY,USD,6.00,9500
                CNY,USD,3.00,2000
                """);
        Run.Program lesson = TemporalLesson.LESSON.with((orders, rates, options) ->
                orders.connect(rates).keyBy(Order::currency, ExchangeRate::from).process(answer))::run;

        Run.of(lesson, inputs).assertRows(new Oracle(Fixture.ORDERS, "--join temporal " + inputs).rows());
    }
}
