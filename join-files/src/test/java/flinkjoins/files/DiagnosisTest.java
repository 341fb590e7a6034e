package flinkjoins.files;

import static flinkjoins.files.JoinFilesTest.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.data.Percentage.withPercentage;

import flinkjoins.runner.explain.ReasonCounts.Row;
import flinkjoins.runner.rule.AsOfRule;
import flinkjoins.runner.rule.Bounds;
import flinkjoins.runner.rule.IntervalRule;
import flinkjoins.runner.rule.JoinRule;
import flinkjoins.runner.rule.WindowRule;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnosisTest {
    private static final long START = 1_709_629_200_000L;

    private static String file(int rows, IntFunction<String> row) {
        return IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", "id,time\n", "\n"));
    }

    @Test
    void aClockThatIsEightHoursOffShowsAtAnySize() {
        String err = run(
                        file(30_000, n -> n + "," + (START + 1_000L * n)),
                        file(30_000, n -> n + "," + (START + 1_000L * n + 8 * 3_600_000 + n % 20)),
                        "--on id --join interval --lower=-1s --upper=1s --type inner --explain")
                .err();

        assertThat(err)
                .contains(
                        "30,000 rows, 30,000 keys",
                        "from 2024-03-05 09:00:00 to",
                        "from 2024-03-05 17:00:00 to",
                        "30,000 found no partner",
                        "about 30,000: outside the bounds",
                        "the nearest partners are mostly 8 h after the bound",
                        "the nearest partners are mostly 8 h before the bound",
                        "narrow it with --key")
                .hasLineCount(18);
    }

    @Test
    void keysThatDifferInCaseOrZerosAreNearMisses() {
        assertThat(run(
                                "id,time\nAb,1\n007,1\n8.0,1\n100,1\nx0,1",
                                "id,time\naB,0\n7,0\n8,0\n1,0\nx,0",
                                "--on id --join asof")
                        .err())
                .contains("3: key differs in letter case or zeros", "has the key Ab, but one has aB", "2: no such key");
    }

    @Test
    void eachJoinHasReasonsOfItsOwn() {
        String left = "id,time\na,10\na,11\n";

        assertThat(run(left, "id,time\na,12", "--join match --upper 5ms").err())
                .contains("1: partner taken", "as on line 3");
        assertThat(run(left, "id,time\na,1\ngone,11", "--join asof --max-age 5ms --deleted-when id=gone")
                        .err())
                .contains("1: deleted", "1: too old", "the nearest partners are 4 ms before the bound");
        assertThat(run(left, "id,time\na,9", "--join window --window tumbling:10ms")
                        .err())
                .contains("2: in another window");
    }

    @Test
    void aSemiOrAntiJoinInSlidingWindowsDecidesForEachWindow() {
        String options = "--join window --window sliding:10ms/5ms --format csv --type ";
        Run anti = run("id,time\na,12", "id,time\nb,7", options + "anti");

        assertThat(run("id,time\na,12", "id,time\nb,11", options + "semi").rows())
                .containsExactly("id,time,id_right,time_right", "a,12,,", "a,12,,");
        assertThat(anti.rows()).containsExactly("id,time,id_right,time_right", "a,12,,");
        assertThat(anti.err()).contains("1: alone in some windows");
    }

    @Test
    void aCandidateDelayMakesAsManyRowsLateAsItSays() {
        String left = "id,time\na,60000\nb,59000\nc,58999\nd,1000\n";
        String right = "id,time\nc,58999\n";

        assertThat(run(left, right, "--on id --join interval --upper 0").err())
                .contains("3 at 100 ms, 2 at 1 s, 1 at 10 s, 0 at 59 s");
        assertThat(run(left, right, "--on id --join interval --upper 0 --max-delay 1s")
                        .err())
                .contains("2: late", "1: partner was late")
                .endsWith("2 late, 0 bad\n");
    }

    @Test
    void oneKeyIsExplainedAndDrawn() throws IOException {
        Path picture = Inputs.save("", ".svg");
        Run run = run(
                "id,time\n<a>,10\nb,20\n",
                "id,time\n<a>,12\nb,20\n",
                "--on id --join asof --explain --key <a> --timeline '" + picture + "'");

        assertThat(run.err())
                .contains("no partner  left line 2 (<a>)", "not yet in force")
                .doesNotContain("(b)");
        assertThat(Files.readString(picture)).contains("&lt;a").doesNotContain("<a>");
    }

    @Test
    void manyKeysAreEstimatedClosely() {
        KeyCounts keys = new KeyCounts();
        IntStream.range(0, 1_000_000).forEach(n -> keys.add(n % 10 == 9 ? "hot" : "k" + n % 500_000));

        assertThat(keys.isExact()).isFalse();
        assertThat(keys.distinct()).isCloseTo(450_001L, withPercentage(2));
        assertThat(keys.busiest().getKey()).isEqualTo("hot");
        assertThat(keys.busiest().getValue()).isBetween(100_000 - keys.missed(), 100_000L);
    }

    /** Each side has a row every millisecond, over 100 keys. */
    private static long held(JoinRule rule, long delay, int rows) {
        IntFunction<Iterator<Row>> side = none -> IntStream.range(0, rows)
                .mapToObj(n -> new Row("k" + n % 100, n, n, n))
                .iterator();
        return HeldRows.most(rule, delay, side.apply(0), side.apply(1));
    }

    @Test
    void theStateIsTheRowsThatArriveWhileOneIsHeld() {
        Duration second = Duration.ofSeconds(1);

        assertThat(held(new IntervalRule(Bounds.ofMillis(0, 1_000)), 0, 5_000)).isEqualTo(1_002);
        assertThat(held(new IntervalRule(Bounds.ofMillis(0, 1_000)), 200_000, 500_000))
                .isCloseTo(401_000L, withPercentage(3));
        assertThat(held(new AsOfRule(null), 10, 5_000)).isEqualTo(122);
        assertThat(held(new AsOfRule(Duration.ofMillis(9)), 0, 5_000)).isEqualTo(12);
        assertThat(held(new WindowRule(EventTimeSessionWindows.withGap(second), 0), 0, 5_000))
                .isEqualTo(10_000);
        assertThat(held(new WindowRule(SlidingEventTimeWindows.of(second.multipliedBy(2), second), 0), 0, 5_000))
                .isEqualTo(6_000);
    }

    @Test
    void theJavaCompiles(@TempDir Path folder) throws IOException {
        StringBuilder source = new StringBuilder("""
                import flinkjoins.joins.*;
                import java.time.Duration;
                import org.apache.flink.streaming.api.datastream.DataStream;
                import org.apache.flink.streaming.api.windowing.assigners.*;
                class Pasted {
                    record Left(String userId, String columnClass) {}
                    record Right(String userId, String columnClass) {}
                    record Key(String a, String b) {}
                    record Result(Left left, Right right) {}
                    void join(DataStream<Left> left, DataStream<Right> right) {
                """);
        String rows = "USER_ID,class,time\na,b,1\n";
        for (String options : new String[] {
            "--join asof --direction nearest --strict --max-age 90m --deleted-when class=a\"b --on USER_ID,class",
            "--join match --lower=-500ms --upper=2d --exclusive both",
            "--join window --window sliding:2d/1d --zone Asia/Shanghai --type inner --on USER_ID"
        }) {
            String err = run(rows, rows, options).err();
            source.append(err, err.indexOf("\njava") + 5, err.indexOf("\nread "));
        }
        Path file = Files.writeString(folder.resolve("Pasted.java"), source + "}}");
        ByteArrayOutputStream errors = new ByteArrayOutputStream();

        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, errors, file.toString()))
                .as("%s", errors)
                .isZero();
        assertThat(source)
                .contains(
                        ".maxAge(Duration.ofMinutes(90))",
                        "Duration.ofMillis(-500), Duration.ofDays(2)",
                        "Duration.ofHours(-8)");
    }
}
