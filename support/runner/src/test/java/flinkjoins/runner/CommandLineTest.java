package flinkjoins.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import flinkjoins.runner.TestLesson.Name;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.api.common.eventtime.NoWatermarksGenerator;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {

    @TempDir
    private Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "rows", ".csv"), text);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--nonsense | Unknown option",
                "--windw tumbling:1s | did you mean --window",
                "--left nowhere.csv | nowhere.csv: there is no such file",
                "--left . | ordinary file",
                "--left socket://9999 | socket://HOST:PORT",
                "--parallelism 0 | from 1 to 32",
                "--max-delay 5 | 500ms, 20s",
                "--max-delay=-5s | must not be negative",
                "--zone Mars | Asia/Shanghai",
                "--encoding Morse | GBK",
                "--window hopping:5s | tumbling:20s",
                "--window tumbling:0s | above zero",
                "--window sliding:1s/2s | would be lost",
                "--window sliding:1d/1ms | 1,000 windows",
                "--seed 1 | --left generate",
                "--left generate --speed 0 | above zero",
                "--key 1 | add --explain",
                "--explain --from 2000 --to 1000 | swap them",
                "--timeline names.csv | ends in .svg or .html",
                "--by-arrival | add --timeline",
                "--timeline nowhere/a.svg | folder does not exist",
                "--check --live | recorded data"
            })
    void aBadOptionGetsOneLineWithItsCure(String arguments, String cure) {
        TestLesson run = TestLesson.run(arguments, 2);

        assertThat(run.err()).hasLineCount(1).startsWith("error: ").contains(cure);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void theManualHasEveryOptionThatTheHelpHas() throws IOException {
        String manual = Files.readString(Path.of("../../docs/input.md"));

        assertThat(Pattern.compile("--[a-z-]+")
                        .matcher(TestLesson.run("--help", 0).out())
                        .results()
                        .map(MatchResult::group))
                .contains("--left", "--window", "--type", "--explain")
                .allSatisfy(option -> assertThat(manual).contains("`" + option));
    }

    @Test
    void aBadLastRowStopsTheRunBeforeAnyResultUnlessItIsSkipped() throws IOException {
        Path names = file("id,name,time\n1,wang,1602951665626\n2,li,soon");
        TestLesson skipping = TestLesson.run("--skip-bad-rows --left " + names, 0);

        assertThat(TestLesson.run("--left " + names, 2).out()).isEmpty();
        assertThat(skipping.out()).hasLineCount(1);
        assertThat(skipping.err()).contains(names + ", line 3, column time").endsWith("1 result, 0 late, 1 bad\n");
    }

    @Test
    void aSeedGivesTheSameBytesAtAnySpeedAndParallelism() {
        String generate = "--left generate --right generate --seed 7 --duration 5m --speed ";

        assertThat(TestLesson.run(generate + "max", 0).out())
                .isNotEmpty()
                .isEqualTo(TestLesson.run(generate + "1000 --parallelism 3", 0).out());
    }

    @Test
    void generatorsStartTogetherEvenIfASecondEndsWhileTheyAreOpened() {
        WatermarkStrategy<Name> slowToOpen = context -> {
            long second = Instant.now().getEpochSecond();
            await().until(() -> Instant.now().getEpochSecond() > second);
            return new NoWatermarksGenerator<>();
        };
        TestLesson run = new TestLesson(() -> {
            Lesson lesson = Lesson.start("--left generate --right generate --duration 1s --speed max".split(" "));
            lesson.print(lesson.read(TestLesson.AGES).map(age -> age.time().getEpochSecond()));
            lesson.print(lesson.read(TestLesson.NAMES, slowToOpen)
                    .map(name -> name.time().getEpochSecond()));
            lesson.execute();
        });

        List<String> seconds = run.awaitExit(0).out().lines().toList();
        assertThat(seconds).hasSize(2).containsOnly(seconds.get(0));
    }

    @Test
    void aLargeFileIsCountedByReasonAndWhenNarrowedKnowsThePartnersOutsideTheRange() throws IOException {
        String names = IntStream.range(0, 11_000)
                .mapToObj(i -> i + ",n," + i + "\n")
                .collect(Collectors.joining("", "id,name,time\n", ""));
        String inputs =
                "--explain --left " + file(names) + " --right " + file("id,age,time\n9999,1,10000\n9999,2,30000");

        assertThat(TestLesson.run(inputs, 0).err())
                .contains(
                        "names: about 11,000 found no partner",
                        "1: in another window",
                        "at most 10,000 rows",
                        "--key",
                        "--from")
                .doesNotContain("arrives");
        assertThat(TestLesson.run(inputs + " --from 9999 --to 9999", 0).err())
                .containsOnlyOnce("arrives")
                .contains("the nearest partner was 1 ms later, and fell into the next window");
    }

    @Test
    void aRowWhosePartnerWasLateSaysSo() throws IOException {
        String inputs =
                "--left " + file("id,name,time\n1,wang,0") + " --right " + file("id,age,time\n2,5,10000\n1,20,9999");

        assertThat(TestLesson.run(inputs + " --max-delay 0s --explain", 0).err())
                .contains("its partner, age 20 (id 1), was late");
        assertThat(TestLesson.run(inputs + " --max-delay 0s", 0).err()).startsWith("late: age 20 (id 1)");
        assertThat(TestLesson.run(inputs + " --max-delay 1ms", 0).out()).contains("wang");
    }

    @Test
    void aLessonsOwnExceptionIsShownFirst() {
        TestLesson run = TestLesson.run(
                "--log off",
                1,
                (names, ages) -> names.map(name -> List.<String>of().get(0)));

        assertThat(run.err().lines().limit(2)).last().asString().contains("IndexOutOfBoundsException");
    }

    @Test
    void checkShowsTheMissingAndExtraRows() {
        assertThat(TestLesson.run("--check", 0).out()).isEmpty();
        assertThat(TestLesson.run("--check --zone +01:00", 1).out())
                .containsPattern("- missing .*16:21:05")
                .containsPattern("\\+ extra .*17:21:05");
    }
}
