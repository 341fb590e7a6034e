package flinkjoins.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import flinkjoins.rows.Columns;
import flinkjoins.rows.JsonLine;
import flinkjoins.runner.input.Generator;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.launch.Launcher;
import flinkjoins.runner.output.ResultFormat;
import flinkjoins.runner.rule.IntervalOptions;
import flinkjoins.runner.rule.MaxAgeOption;
import flinkjoins.runner.rule.TypeOption;
import flinkjoins.runner.rule.WindowOptions;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.RunnableWithException;

/** A window join of names and ages for the tests of the runner, and one run of it in the background. */
public final class TestLesson {
    public record Name(long id, String name, Instant time) {}

    public record Age(long id, int age, Instant time) {}

    public record Person(Name name, Age age) {}

    static final LessonInput<Name> NAMES = LessonInput.of(
                    "name", "names", TypeInformation.of(Name.class), Columns.of(Name.class, "id,name,time"))
            .key(Name::id)
            .time(Name::time)
            .label(name -> "name " + name.name() + " (id " + name.id() + ")")
            .recorded("names.csv")
            .generated(Generator.every(2_000, 0, (random, time) -> new Name(random.nextInt(5), "n", time)))
            .live("generate", Duration.ofSeconds(10));

    static final LessonInput<Age> AGES = LessonInput.of(
                    "age", "ages", TypeInformation.of(Age.class), Columns.of(Age.class, "id,age,time"))
            .key(Age::id)
            .time(Age::time)
            .label(age -> "age " + age.age() + " (id " + age.id() + ")")
            .recorded("ages.csv")
            .generated(
                    Generator.every(3_000, 500, (random, time) -> new Age(random.nextInt(5), random.nextInt(99), time)))
            .live("generate", Duration.ofSeconds(1));

    static final ResultFormat<Object> AS_JSON = ResultFormat.of(
            Person.class,
            (person, zone) -> new JsonLine()
                    .withFieldsOf(person.name(), "time")
                    .with("age", person.age().age())
                    .with("at", person.name().time().atZone(zone).toLocalTime())
                    .end());

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final CompletableFuture<Integer> exitCode;

    TestLesson(String arguments) {
        this(() -> main(arguments.split(" ")));
    }

    TestLesson(RunnableWithException main) {
        exitCode =
                CompletableFuture.supplyAsync(() -> Launcher.capture(out, err, main), task -> new Thread(task).start());
    }

    public static void main(String[] args) {
        WindowOptions windows = WindowOptions.anyKind("tumbling:10s");
        Lesson lesson = Lesson.start(args, windows, new TypeOption(), new IntervalOptions(), new MaxAgeOption());
        DataStream<Person> people = lesson.read(NAMES)
                .join(lesson.read(AGES))
                .where(Name::id)
                .equalTo(Age::id)
                .window(windows.inEventTime())
                .apply(Person::new);
        lesson.print(people, AS_JSON);
        lesson.execute();
    }

    /** Runs another join of the same inputs to its end. */
    static TestLesson run(
            String arguments, int expectedExitCode, BiFunction<DataStream<Name>, DataStream<Age>, DataStream<?>> join) {
        return new TestLesson(() -> {
                    Lesson lesson = Lesson.start(arguments.split(" "));
                    lesson.print(join.apply(lesson.read(NAMES), lesson.read(AGES)), AS_JSON);
                    lesson.execute();
                })
                .awaitExit(expectedExitCode);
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
