package flinkjoins.common.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import flinkjoins.common.data.PeopleData;
import flinkjoins.common.model.Age;
import flinkjoins.common.model.Name;
import flinkjoins.common.model.Person;
import flinkjoins.common.options.OuterWindowOptions;
import flinkjoins.common.options.WindowOptions;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;

/** A window join of names and ages for the tests of the runner, and one run of it in the background. */
final class TestLesson {
    static final Lesson<Name, Age, Person, WindowOptions> LESSON = Lesson.on(
                    PeopleData.NAMES_AND_AGES, TestLesson::options)
            .watermarks(WatermarkStrategy::forBoundedOutOfOrderness)
            .join((names, ages, options) -> names.join(ages)
                    .where(Name::id)
                    .equalTo(Age::id)
                    .window(options.windows())
                    .apply(Person::new));

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final CompletableFuture<Integer> exitCode;

    TestLesson(String arguments) {
        exitCode = CompletableFuture.supplyAsync(
                () -> LESSON.run(new Terminal(out, err, false), arguments.split(" ")),
                task -> new Thread(task).start());
    }

    private static WindowOptions options() {
        return new OuterWindowOptions(TumblingEventTimeWindows.of(Duration.ofSeconds(10)));
    }

    public static void main(String[] args) {
        LESSON.main(args);
    }

    /** Runs it to its end. */
    static TestLesson run(String arguments, int expectedExitCode) {
        return new TestLesson(arguments).awaitExit(expectedExitCode);
    }

    TestLesson awaitExit(int expected) {
        assertThat(exitCode.orTimeout(2, TimeUnit.MINUTES).join()).as(err()).isEqualTo(expected);
        return this;
    }

    void awaitText(String text) {
        await().atMost(Duration.ofMinutes(2))
                .untilAsserted(() -> assertThat(out() + err()).contains(text));
    }

    String out() {
        return out.toString(UTF_8);
    }

    String err() {
        return err.toString(UTF_8);
    }
}
