package flinkjoins.temporal;

import static flinkjoins.common.data.OrderData.AS_JSON;
import static flinkjoins.common.data.OrderData.MORE_ORDERS;
import static flinkjoins.common.data.OrderData.ratesAsVersions;

import flinkjoins.common.model.ExchangeRate;
import flinkjoins.common.model.Order;
import flinkjoins.common.model.PricedOrder;
import flinkjoins.runner.Lesson;
import flinkjoins.runner.rule.AsOfRule;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.Collector;

/** The exercise at the end of this lesson's README: a left as-of join of your own. */
public final class Exercise extends WithState {
    private static final long serialVersionUID = 1L;

    @Override
    public void processElement1(Order order, Context context, Collector<PricedOrder> out) throws Exception {
        // Your turn: keep the order, and set a timer with context.timerService(). Its time is context.timestamp().
        out.collect(PricedOrder.of(order, null));
    }

    @Override
    public void processElement2(ExchangeRate rate, Context context, Collector<PricedOrder> out) throws Exception {
        // Your turn: keep the rate.
    }

    @Override
    public void onTimer(long time, OnTimerContext context, Collector<PricedOrder> out) throws Exception {
        // Your turn: price the orders that wait for this time, and remove what is no longer needed.
    }

    static DataStream<PricedOrder> join(DataStream<Order> orders, DataStream<ExchangeRate> rates, WithState answer) {
        return orders.connect(rates).keyBy(Order::currency, ExchangeRate::from).process(answer);
    }

    /** Runs your answer. It takes --explain, --left, --right and the other options of every lesson. */
    public static void main(String[] args) {
        Lesson lesson = Lesson.start(args);
        lesson.print(join(lesson.read(MORE_ORDERS), lesson.read(ratesAsVersions()), new Exercise()), AS_JSON);
        lesson.explainBy(new AsOfRule(null));
        lesson.execute();
    }
}
