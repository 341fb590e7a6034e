package flinkjoins.connect;

import static flinkjoins.connect.WholeJobTest.at;
import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.reference.Reference;
import flinkjoins.reference.Reference.Pair;
import flinkjoins.reference.Reference.Stamped;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.junit.jupiter.api.Test;

/** Where the hand-written function and {@code MatchJoin} agree, and each of the walkthrough's differences. */
class AgainstTheLibraryTest {
    private interface Join extends BiFunction<DataStream<Order>, DataStream<Payment>, DataStream<Settlement>> {}

    private static final Join BY_HAND = ConnectLesson::settle;
    private static final Join LIBRARY = ConnectLesson::settleWithLibrary;
    private static final Order ORDER = new Order("A", at("09:00:00"));
    private static final Payment EARLIER = new Payment("p1", "A", at("09:05:00"));
    private static final Payment LATER = new Payment("p2", "A", at("09:20:00"));
    private static final Watermark END = Watermark.MAX_WATERMARK;

    private final Random random = new Random(1);

    private static DataStream<Settlement> onEmptyStreams(Join join) {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        return join.apply(
                env.fromData(List.of(), Types.POJO(Order.class)), env.fromData(List.of(), Types.POJO(Payment.class)));
    }

    /** Sends orders, payments and watermarks to a join in the order given. */
    private static List<StreamRecord<? extends Settlement>> play(Join join, List<?> steps) throws Exception {
        try (var harness = Harnesses.around(onEmptyStreams(join))) {
            harness.open();
            for (Object step : steps) {
                if (step instanceof Order order) {
                    harness.processElement1(order, time(order));
                } else if (step instanceof Payment payment) {
                    harness.processElement2(payment, time(payment));
                } else {
                    harness.processBothWatermarks((Watermark) step);
                }
            }
            if (join == BY_HAND && steps.contains(END)) {
                assertThat(harness.numKeyedStateEntries() + harness.numEventTimeTimers())
                        .isZero();
            }
            return harness.extractOutputStreamRecords();
        }
    }

    private static List<Settlement> results(Join join, Object... steps) throws Exception {
        return play(join, List.of(steps)).stream()
                .<Settlement>map(StreamRecord::getValue)
                .toList();
    }

    private static long time(Object row) {
        return (row instanceof Order order ? order.time() : ((Payment) row).time()).toEpochMilli();
    }

    @Test
    void theFunctionTakesThePaymentThatArrivesFirstAndTheLibraryTheEarliest() throws Exception {
        assertThat(results(BY_HAND, ORDER, LATER, EARLIER, END)).contains(Settlement.of(ORDER, LATER));
        assertThat(results(LIBRARY, ORDER, LATER, EARLIER, END)).contains(Settlement.of(ORDER, EARLIER));
    }

    @Test
    void theFunctionEmitsAPairAtOnceAndTheLibraryWhenTheWatermarkPassesThePayment() throws Exception {
        assertThat(results(BY_HAND, ORDER, EARLIER)).hasSize(1);
        assertThat(results(LIBRARY, ORDER, EARLIER, new Watermark(time(EARLIER))))
                .isEmpty();
        assertThat(results(LIBRARY, ORDER, EARLIER, new Watermark(time(EARLIER) + 1)))
                .hasSize(1);
    }

    @Test
    void aPairHasTheTimestampOfItsSecondArrivalOrInTheLibraryOfThePayment() throws Exception {
        assertThat(play(BY_HAND, List.of(EARLIER, ORDER)).get(0).getTimestamp()).isEqualTo(time(ORDER));
        assertThat(play(LIBRARY, List.of(EARLIER, ORDER, END)).get(0).getTimestamp())
                .isEqualTo(time(EARLIER));
    }

    @Test
    void aRowExactlyAtTheWatermarkIsLateOnlyForTheFunction() throws Exception {
        Object[] steps = {ORDER, new Watermark(time(EARLIER)), EARLIER, END};

        assertThat(results(BY_HAND, steps)).containsExactly(Settlement.of(ORDER, null));
        assertThat(results(LIBRARY, steps)).containsExactly(Settlement.of(ORDER, EARLIER));
    }

    @Test
    void onlyTheLibraryRemembersItsWatermarkAcrossARestore() throws Exception {
        assertThat(isLateAfterARestore(BY_HAND)).isFalse();
        assertThat(isLateAfterARestore(LIBRARY)).isTrue();
    }

    private static boolean isLateAfterARestore(Join join) throws Exception {
        try (var before = Harnesses.around(onEmptyStreams(join));
                var after = Harnesses.around(onEmptyStreams(join))) {
            before.open();
            before.processBothWatermarks(new Watermark(time(LATER)));
            after.initializeState(before.snapshot(1, 0));
            after.open();
            after.processElement1(ORDER, time(ORDER));
            return after.getSideOutput(MatchPayments.LATE_ORDERS) != null;
        }
    }

    @Test
    void theyAgreeWhileEachSideArrivesInTimeOrder() throws Exception {
        for (int round = 0; round < 50; round++) {
            List<Order> orders = randomOrders();
            List<Payment> payments = randomPayments();
            orders.sort(Comparator.comparing(Order::time));
            payments.sort(Comparator.comparing(Payment::time));
            Object[] steps = interleave(orders, payments);

            assertThat(results(BY_HAND, steps)).containsExactlyInAnyOrderElementsOf(results(LIBRARY, steps));
        }
    }

    @Test
    void theFunctionsResultsDoNotDependOnWhichInputIsFaster() throws Exception {
        for (int round = 0; round < 100; round++) {
            List<Order> orders = randomOrders();
            List<Payment> payments = randomPayments();

            assertThat(results(BY_HAND, interleave(orders, payments)))
                    .containsExactlyInAnyOrderElementsOf(byArrival(orders, payments).stream()
                            .map(pair -> Settlement.of(pair.left(), pair.right()))
                            .toList());
        }
    }

    private static List<Pair<Order, Payment>> byArrival(List<Order> orders, List<Payment> payments) {
        Reference<Order, Payment> rows = new Reference<>(
                orders.stream()
                        .map(order -> new Stamped<>(order.id(), time(order), order))
                        .toList(),
                payments.stream()
                        .map(payment -> new Stamped<>(payment.orderId(), time(payment), payment))
                        .toList(),
                true,
                true);
        return ConnectLessonTest.matchByArrival(rows, Duration.ofHours(1).toMillis());
    }

    private List<Order> randomOrders() {
        return new ArrayList<>(IntStream.range(0, 12)
                .mapToObj(i -> new Order(randomKey(), randomTime()))
                .toList());
    }

    private List<Payment> randomPayments() {
        return new ArrayList<>(IntStream.range(0, 12)
                .mapToObj(i -> new Payment("p" + i, randomKey(), randomTime()))
                .toList());
    }

    private String randomKey() {
        return "key" + random.nextInt(3);
    }

    /** Times are coarse, so that many are equal or exactly on a bound. */
    private Instant randomTime() {
        return at("09:00:00").plus(Duration.ofMinutes(30L * random.nextInt(10)));
    }

    /** Merges the two sides at random, with the highest watermarks that make no row late. */
    private Object[] interleave(List<Order> orders, List<Payment> payments) {
        List<Object> left = new ArrayList<>(orders);
        List<Object> right = new ArrayList<>(payments);
        List<Object> steps = new ArrayList<>();
        while (!left.isEmpty() || !right.isEmpty()) {
            List<Object> toCome = new ArrayList<>(left);
            toCome.addAll(right);
            steps.add(new Watermark(
                    toCome.stream().mapToLong(AgainstTheLibraryTest::time).min().orElseThrow() - 1));
            steps.add((random.nextInt(toCome.size()) < left.size() ? left : right).remove(0));
        }
        steps.add(END);
        return steps.toArray();
    }
}
