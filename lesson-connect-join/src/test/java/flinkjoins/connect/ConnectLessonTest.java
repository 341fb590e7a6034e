package flinkjoins.connect;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.reference.Reference;
import flinkjoins.reference.Reference.Pair;
import flinkjoins.reference.Reference.Stamped;
import flinkjoins.testkit.Fixture;
import flinkjoins.testkit.LessonContract;
import flinkjoins.testkit.Oracle;
import flinkjoins.testkit.Run;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ConnectLessonTest extends LessonContract {
    private static final String DEFAULTS = "--join match --type full --method function --within 1h ";
    private static final Fixture FIXTURE = new Fixture(
            PaymentData.ORDERS,
            PaymentData.PAYMENTS,
            (isLeft, key, value) -> (isLeft ? "" : "p" + value + ",") + "order" + key,
            ConnectLessonTest::line,
            true);

    /** The contract shuffles each file, and expects the same results. Only the library's match promises that. */
    ConnectLessonTest() {
        super("lesson-connect-join", ConnectLesson::main, FIXTURE, DEFAULTS, "--method library --within 2s");
    }

    private static String line(@Nullable Object left, @Nullable Object right, ZoneId zone) {
        Order order = (Order) left;
        Payment payment = (Payment) right;
        return "{\"orderId\":\"%s\",\"ordered\":%s,\"paymentId\":%s,\"paid\":%s}"
                .formatted(
                        order != null ? order.id() : requireNonNull(payment).orderId(),
                        order == null ? null : "\"" + order.time() + "\"",
                        payment == null ? null : "\"" + payment.id() + "\"",
                        payment == null ? null : "\"" + payment.time() + "\"");
    }

    @Override
    protected Oracle oracle(String arguments) {
        return new Oracle(FIXTURE, DEFAULTS + arguments) {
            @Override
            protected <L, R> List<Pair<L, R>> join(Reference<L, R> rows) {
                long within = millis(option("within"));
                return option("method").equals("library")
                        ? rows.match(0, within, (order, payment) -> true)
                        : matchByArrival(rows, within);
            }
        };
    }

    /** Gives all rows one time, so that the reference lets them choose in order of arrival. */
    static <L, R> List<Pair<L, R>> matchByArrival(Reference<L, R> rows, long within) {
        return new Reference<>(atOneTime(rows.left()), atOneTime(rows.right()), true, true)
                        .match(
                                0,
                                0,
                                (left, right) -> left.time() <= right.time() && right.time() <= left.time() + within)
                        .stream()
                        .map(pair -> new Pair<>(
                                pair.left() == null ? null : pair.left().row(),
                                pair.right() == null ? null : pair.right().row()))
                        .toList();
    }

    private static <T> List<Stamped<Stamped<T>>> atOneTime(List<Stamped<T>> rows) {
        return rows.stream().map(row -> new Stamped<>(row.key(), 0, row)).toList();
    }

    @Test
    void theFunctionPrintsAndExplainsTheSameOnRandomRowsAtAnyParallelism() {
        String arguments = FIXTURE.randomInputs(3, 3) + "--within 2s --max-delay 15s --explain";
        Run run = runLikeTheReference(arguments);

        assertThat(run.err()).contains("went to another row", "it was late").doesNotContain("gave no result");
        assertThat(run(arguments + " --parallelism 3")).isEqualTo(run);
    }

    @Test
    void theExplanationTakesItsLimitFromTheFunctionThatRuns() {
        assertThat(run("--within 10m --explain").err()).contains("and the bound is 10 min");
    }

    @Test
    void aNegativeLimitIsRefused() {
        assertThat(run("--within=-1s").refusal()).contains("--within is negative");
    }

    @Test
    void generatedOrdersAreMostlyPaid() {
        List<String> paid = run("--left generate --right generate --duration 2000s --speed max").rows().stream()
                .filter(row -> !row.contains("null"))
                .toList();

        assertThat(paid).hasSizeBetween(150, 199);
    }
}
