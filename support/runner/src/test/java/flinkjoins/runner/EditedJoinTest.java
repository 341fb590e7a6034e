package flinkjoins.runner;

import static flinkjoins.runner.TestLesson.AGES;
import static flinkjoins.runner.TestLesson.NAMES;
import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.fastjson2.JSON;
import flinkjoins.joins.AsOfJoin;
import flinkjoins.joins.IntervalJoin;
import flinkjoins.joins.JoinType;
import flinkjoins.joins.MatchJoin;
import flinkjoins.runner.TestLesson.Age;
import flinkjoins.runner.TestLesson.Name;
import flinkjoins.runner.TestLesson.Person;
import flinkjoins.runner.output.ResultFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.api.common.functions.JoinFunction;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.util.Collector;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.OutputTag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a learner sees after each of the edits that a lesson invites. */
class EditedJoinTest {
    private record Greeting(String text, int age) {}

    public record Trio(Name name, Age age, Age other) {}

    @TempDir
    private Path folder;

    private static DataStream<Person> inWindows(
            int seconds, DataStream<Name> names, DataStream<Age> ages, JoinFunction<Name, Age, Person> function) {
        return names.join(ages)
                .where(Name::id)
                .equalTo(Age::id)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(seconds)))
                .apply(function, Types.POJO(Person.class));
    }

    private static final class Pair<L, R> extends ProcessJoinFunction<L, R, Person> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(L left, R right, Context context, Collector<Person> out) {
            out.collect(
                    left instanceof Name name ? new Person(name, (Age) right) : new Person((Name) right, (Age) left));
        }
    }

    private String files(String names, String ages) throws IOException {
        return "--left " + Files.writeString(folder.resolve("names"), "id,name,time\n" + names) + " --right "
                + Files.writeString(folder.resolve("ages"), "id,age,time\n" + ages);
    }

    /** Such a class refers to the object that made it, so Flink reads its class file to see whether it uses that. */
    @Test
    void aFunctionMayBeAnAnonymousClass() {
        MapFunction<String, String> anonymous = new MapFunction<>() {
            @Override
            public String map(String row) {
                return row;
            }
        };
        assertThat(InstantiationUtil.isSerializable(anonymous)).isFalse();

        StreamExecutionEnvironment.getExecutionEnvironment().fromData("row").map(anonymous);

        assertThat(InstantiationUtil.isSerializable(anonymous)).isTrue();
    }

    @Test
    void theStoryHasTheWindowsOfTheCode() {
        assertThat(TestLesson.run("--explain", 0, (names, ages) -> inWindows(5, names, ages, Person::new))
                        .err())
                .startsWith("join in tumbling windows of 5 s;")
                .contains("closes      window [16:21:05.000, 16:21:10.000)", "fell into the previous window");
    }

    @Test
    void theStoryAndThePictureHaveTheBoundsOfTheCode() throws IOException {
        Path picture = folder.resolve("run.svg");
        TestLesson run = TestLesson.run(
                "--explain --timeline " + picture,
                0,
                (names, ages) -> names.keyBy(Name::id)
                        .intervalJoin(ages.keyBy(Age::id))
                        .between(Duration.ofSeconds(-5), Duration.ofSeconds(2))
                        .upperBoundExclusive()
                        .process(new Pair<>()));

        assertThat(run.out()).hasLineCount(1);
        assertThat(run.err()).contains("the nearest partner was 5900 ms later, and the bound is 2 s");
        assertThat(List.of(run.err(), Files.readString(picture)))
                .allMatch(text -> text.contains("interval join from -5 s to 2 s (exclusive);"));
    }

    @Test
    void aVersionThatIsTooOldIsTheReasonEvenIfALaterOneIsNearer() throws IOException {
        TestLesson run = TestLesson.run(
                "--explain "
                        + files("1,ann,2020-10-17 16:21:10\n", "1,20,2020-10-17 16:21:00\n1,21,2020-10-17 16:21:11\n"),
                0,
                (names, ages) -> AsOfJoin.of(names.keyBy(Name::id), ages.keyBy(Age::id))
                        .maxAge(Duration.ofSeconds(2))
                        .apply(Person::new, TypeInformation.of(Person.class)));

        assertThat(run.err()).contains("the nearest partner was 10 s earlier, and the maximum age is 2 s");
    }

    @Test
    void swappedInputsAreExplainedFromTheLeftFile() {
        TestLesson run = TestLesson.run(
                "--explain",
                0,
                (names, ages) -> ages.keyBy(Age::id)
                        .intervalJoin(names.keyBy(Name::id))
                        .between(Duration.ZERO, Duration.ofSeconds(5))
                        .process(new Pair<>()));

        assertThat(run.err()).startsWith("interval join from -5 s to 0 ms;").doesNotContain("note:");
    }

    @Test
    void aRowThatTheFunctionHasChangedStillCountsAsJoined() throws IOException {
        TestLesson run = TestLesson.run(
                files("1,WANG,1000", "1,20,2000") + " --explain",
                0,
                (names, ages) -> inWindows(
                        10, names, ages, (name, age) -> new Person(new Name(name.id(), "wang", name.time()), age)));

        assertThat(run.err())
                .contains("result      {\"id\":1,\"name\":\"wang\"")
                .doesNotContain("no partner", "note:");
    }

    @Test
    void aRowWhoseKeyTheFunctionHasChangedGetsANoteAndNoVerdict() {
        TestLesson run = TestLesson.run(
                "--explain",
                0,
                (names, ages) ->
                        inWindows(10, names, ages, (name, age) -> new Person(new Name(7, "", name.time()), age)));

        assertThat(run.err()).contains("result      {\"id\":7").doesNotContain("no partner");
        assertThat(run.err()).startsWith("note: which rows were paired is not known");
    }

    @Test
    void aTypeOfYourOwnIsPrintedAndTheStorySaysFirstWhatItCannotKnow() {
        TestLesson run = TestLesson.run(
                "--explain",
                0,
                (names, ages) -> inWindows(10, names, ages, Person::new)
                        .map(person -> new Greeting(
                                "hi " + person.name().name(), person.age().age())));

        assertThat(run.out()).isEqualTo("{\"text\":\"hi 1\",\"age\":1}\n{\"text\":\"hi 4\",\"age\":4}\n");
        assertThat(run.err())
                .startsWith("note: which rows were paired is not known")
                .contains("result      {\"text\":\"hi 4\"")
                .doesNotContain("no partner");
    }

    @Test
    void aJoinOnAnotherKeyGetsNoReasons() {
        TestLesson run = TestLesson.run(
                "--explain",
                0,
                (names, ages) -> names.join(ages)
                        .where(name -> name.id() - 1)
                        .equalTo(Age::id)
                        .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                        .apply(Person::new));

        assertThat(run.err())
                .startsWith("note: no reasons are given, as the job pairs rows by other keys")
                .contains("no partner  name 1 (id 1) at 16:21:05.626\n")
                .doesNotContain("has the key", "within reach");
    }

    @Test
    void allowedLatenessJoinsALateRow() throws IOException {
        String inputs = files("1,wang,1000\n2,li,15000", "1,20,2000\n2,30,15000\n1,21,3000") + " --max-delay 0s";
        TestLesson run = TestLesson.run(
                inputs,
                0,
                (names, ages) -> names.join(ages)
                        .where(Name::id)
                        .equalTo(Age::id)
                        .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                        .allowedLateness(Duration.ofMinutes(1))
                        .apply(Person::new));

        assertThat(run.out().lines().map(line -> JSON.parseObject(line).getInteger("age")))
                .containsExactly(20, 20, 21, 30);
        assertThat(run.err())
                .startsWith("note: this job deals with late rows, so")
                .endsWith("0 late, 0 bad\n");
    }

    @Test
    void aLateSideOutputGetsTheLateRowOrTheRunSaysWhereToTryIt() throws IOException {
        Function<String, TestLesson> run = arguments -> new TestLesson(() -> {
                    Lesson lesson = Lesson.start(arguments.split(" "));
                    OutputTag<Age> late = new OutputTag<>("late", AGES.type());
                    SingleOutputStreamOperator<Person> people = lesson.read(NAMES)
                            .keyBy(Name::id)
                            .intervalJoin(lesson.read(AGES).keyBy(Age::id))
                            .between(Duration.ZERO, Duration.ofSeconds(5))
                            .sideOutputRightLateData(late)
                            .process(new Pair<>());
                    lesson.print(people);
                    lesson.print(people.getSideOutput(late));
                    lesson.execute();
                })
                .awaitExit(0);

        assertThat(run.apply(files("1,wang,15000", "2,30,15000\n1,21,3000") + " --max-delay 0s")
                        .out())
                .isEqualTo("{\"id\":1,\"age\":21,\"time\":\"1970-01-01T00:00:03Z\"}\n");
        assertThat(run.apply(files("1,wang,0\n".repeat(1_001), "")).err())
                .contains("removed before the join", "lesson-late-and-idle");
    }

    @ParameterizedTest
    @CsvSource({"SEMI", "ANTI"})
    void aJoinThatShowsOnlyLeftRowsNamesThoseWithoutAPartner(JoinType type) {
        TestLesson run = TestLesson.run(
                "--explain",
                0,
                (names, ages) -> IntervalJoin.of(names.keyBy(Name::id), ages.keyBy(Age::id))
                        .between(Duration.ofSeconds(-10), Duration.ofSeconds(10))
                        .type(type)
                        .apply((name, none) -> new Trio(name, none, none)));

        assertThat(run.err().lines().filter(line -> line.startsWith("no partner")))
                .containsExactly("no partner  name 3 (id 3) at 16:21:08.775: no age has the key 3");
    }

    @Test
    void aMatchSaysThatThePartnerWasTaken() throws IOException {
        TestLesson run = TestLesson.run(
                files("1,wang,1000\n1,li,2000", "1,20,3000") + " --explain",
                0,
                (names, ages) -> MatchJoin.of(names.keyBy(Name::id), ages.keyBy(Age::id))
                        .between(Duration.ZERO, Duration.ofSeconds(5))
                        .apply(Person::new));

        assertThat(run.err())
                .contains("name li (id 1) at 00:00:02.000: age 20 (id 1) was within reach, but went to another row");
    }

    @ParameterizedTest
    @CsvSource({
        "BACKWARD, false",
        "BACKWARD, true",
        "FORWARD, false",
        "FORWARD, true",
        "NEAREST, false",
        "NEAREST, true"
    })
    void noReasonContradictsAnAsOfJoin(AsOfJoin.Direction direction, boolean strict) throws IOException {
        Random random = new Random(1);
        Supplier<String> rows = () -> IntStream.range(0, 60)
                .mapToObj(i -> "1," + i + "," + random.nextInt(200) + "\n")
                .collect(Collectors.joining());
        TestLesson run = TestLesson.run(files(rows.get(), rows.get()) + " --explain", 0, (names, ages) -> {
            var join = AsOfJoin.of(names.keyBy(Name::id), ages.keyBy(Age::id))
                    .direction(direction)
                    .maxAge(Duration.ofMillis(3));
            return (strict ? join.strict() : join).apply(Person::new);
        });

        assertThat(run.err())
                .contains("result  ", "no partner  name", "no partner  age")
                .doesNotContain("within reach", "note:");
    }

    private record Csv() implements ResultFormat<Name> {
        @Override
        public String line(Name name, ZoneId zone) {
            return name.id() + "," + name.name();
        }

        @Override
        public Optional<String> header() {
            return Optional.of("id,name");
        }
    }

    @Test
    void aJobMayHaveOneInputAndAHeaderLine() {
        Function<String, TestLesson> run = arguments -> new TestLesson(() -> {
            Lesson lesson = Lesson.startWithOneInput(arguments.split(" "));
            lesson.print(lesson.read(NAMES), new Csv());
            lesson.execute();
        });

        TestLesson one =
                run.apply("--explain --timeline " + folder.resolve("one.svg")).awaitExit(0);
        assertThat(one.out()).isEqualTo("id,name\n1,1\n3,3\n4,4\n");
        assertThat(one.err()).endsWith("read 3 names: 3 results, 0 late, 0 bad\n");
        assertThat(run.apply("--right x").awaitExit(2).err()).contains("Unknown option");
    }

    @Test
    void aJobMayHaveThreeInputs() throws IOException {
        Path third = Files.writeString(folder.resolve("third"), "id,age,time\n4,44,1602951688000");
        TestLesson run = new TestLesson(() -> {
                    Lesson lesson = Lesson.start(new String[] {"--explain", "--timeline", folder + "/three.svg"});
                    lesson.print(inWindows(10, lesson.read(NAMES), lesson.read(AGES), Person::new)
                            .join(lesson.read(AGES.from(third.toString())))
                            .where(person -> person.name().id())
                            .equalTo(Age::id)
                            .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                            .apply((person, other) -> new Trio(person.name(), person.age(), other)));
                    lesson.execute();
                })
                .awaitExit(0);

        assertThat(run.out()).hasLineCount(1).contains("\"other\":{\"id\":4,\"age\":44");
        assertThat(run.err()).endsWith("read 3 names, 3 ages and 1 age: 1 result, 0 late, 0 bad\n");
    }
}
