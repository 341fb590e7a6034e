package flinkjoins.temporal;

import flinkjoins.common.data.OrderData;
import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.rows.BadInputException;
import flinkjoins.testkit.Fixture;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Oracle;
import flinkjoins.testkit.Run;
import java.util.stream.StreamSupport;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;

class ExerciseTest {

    @Test
    void pricesEachOrderOnceAtTheRateInForce() {
        check(new Exercise());
    }

    static void check(WithState answer) {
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
        Run.Program lesson = Run.joining(
                OrderData.ORDERS,
                OrderData.RATES,
                (orders, rates) -> Exercise.join(orders, rates, new Audited(answer)),
                OrderData.AS_JSON);
        Run.of(lesson, inputs).assertRows(new Oracle(Fixture.ORDERS, "--join temporal " + inputs).rows());
    }

    /** Runs an answer, and looks into its state after each timer. */
    private static final class Audited extends WithState {
        private static final long serialVersionUID = 1L;

        private final WithState answer;

        Audited(WithState answer) {
            this.answer = answer;
        }

        @Override
        public void open(OpenContext context) {
            super.open(context);
            answer.setRuntimeContext(getRuntimeContext());
            answer.open(context);
        }

        @Override
        public void processElement1(Order order, Context context, Collector<PricedOrder> out) throws Exception {
            answer.processElement1(order, context, out);
        }

        @Override
        public void processElement2(ExchangeRate rate, Context context, Collector<PricedOrder> out) throws Exception {
            answer.processElement2(rate, context, out);
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<PricedOrder> out) throws Exception {
            answer.onTimer(time, context, out);
            if (countUpTo(time, waiting.keys()) > 0) {
                throw new BadInputException(
                        "orders that have their price are still in state after the timer for " + time);
            } else if (countUpTo(time, versions.keys()) > 1) {
                throw new BadInputException(
                        "rates that have been replaced are still in state after the timer for " + time);
            }
        }

        private static long countUpTo(long time, Iterable<Long> times) {
            return StreamSupport.stream(times.spliterator(), false)
                    .filter(each -> each <= time)
                    .count();
        }
    }
}
