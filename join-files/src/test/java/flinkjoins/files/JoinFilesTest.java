package flinkjoins.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Run;
import flinkjoins.testkit.Transcripts;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What goes in, and what comes out. */
class JoinFilesTest {
    private static final String ONE_ROW = "id,time\na,1\n";

    static Run run(String left, String right, String options) {
        return Run.of(
                JoinFiles::main,
                "--left '" + Inputs.save(left, ".txt") + "' --right '" + Inputs.save(right, ".txt") + "' " + options);
    }

    @TestFactory
    Stream<DynamicTest> printsWhatTheDocsShow() {
        return Transcripts.check("join-files", JoinFiles::main);
    }

    @Test
    void cellsComeOutAsTheyWereTyped() {
        String left = "Trips\n\nId;Time;fare;note;note;\n 007 ;2024/3/5 9:00;1.234,50;\"a \"\"b\"\"\n男\";NULL;x\n";
        String right =
                "{\"id\":\"007\",\"T\":1,\"time\":0,\"Time\":1e3,\"n\":1.50,\"a\":[1, {\"b\":null}],\"c\":null}\n";

        run(left, right, "--on id --join asof").assertRows("""
                {"left":{"Id":" 007 ","Time":"2024/3/5 9:00","fare":"1.234,50","note":"a \\"b\\"\\n男","note_2":"NULL","column6":"x"},\
                "right":{"id":"007","T":1,"time":0,"Time":1e3,"n":1.50,"a":[1, {"b":null}],"c":null}}""");
    }

    @Test
    void csvHasEveryColumnOfEitherFileUnderANameOfItsOwn() {
        String right = "{\"id\":\"a\",\"time\":1}\n{\"id_right\":[1,2],\"time\":9,\"id\":\"b\"}\n";

        assertThat(run(ONE_ROW + "c,2\n", right, "--on id --join interval --upper 0 --type full --format csv")
                        .rows())
                .containsExactly("id,time,id_right_right,time_right,id_right", "a,1,a,1,", "c,2,,,", ",,b,9,\"[1,2]\"");
    }

    @Test
    void aFileWithoutRowsStillHasItsColumnsInCsv() {
        assertThat(run(ONE_ROW, "time,rate\n", "--join asof --format csv").rows())
                .containsExactly("id,time,time_right,rate", "a,1,,");
    }

    @Test
    void aFormulaStaysTextInCsvAndANumberStaysANumber() {
        String left = "time,=x,b,c,d,e,f\n1,=1+1,@SUM(A1),\t-2+3,+A1,-1.5,+3\n";

        assertThat(run(left, ONE_ROW, "--join asof --type semi --format csv").rows())
                .containsExactly("time,'=x,b,c,d,e,f,id,time_right", "1,'=1+1,'@SUM(A1),\"'\t-2+3\",'+A1,-1.5,+3,,");
    }

    @Test
    void aKeyIsItsPartsAsTextAndAnEmptyPartMatchesNothing() {
        String left = "a,b,time\n\"x,y\",z,1\n7,z,2\n,z,3\nNULL,z,4\n";
        String right = """
                {"c":"x","d":"y,z","time":0}
                {"c":7,"d":" z ","time":0}
                {"d":"z","time":0}
                {"c":"NULL","d":"z","time":0}
                """;
        Run run = run(left, right, "--left-on a,b --right-on c,d --join asof --type inner --format csv");

        assertThat(run.rows()).containsExactly("a,b,time,c,d,time_right", "7,z,2,7, z ,0");
        assertThat(run.err()).contains("2: empty key", "1: no such key");
    }

    @Test
    void aGzippedFileIsRead() throws IOException {
        Path packed = Inputs.save("", ".gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            out.write(ONE_ROW.getBytes(UTF_8));
        }

        assertThat(Run.of(JoinFiles::main, "--left '" + packed + "' --right '" + packed + "' --join asof"))
                .isEqualTo(run(ONE_ROW, ONE_ROW, "--join asof"));
    }

    @Test
    void aMissingColumnIsAnsweredWithTheColumnsAndTheNearestName() {
        String json = "{\"user_id\":1,\"time\":1}\n";

        assertThat(run("user_id,time\n1,1", json, "--join asof --on usr_id").refusal())
                .contains("column usr_id", "has user_id, time; the nearest name is user_id");
        assertThat(run(json, json, "--join asof --on usr_id").refusal())
                .contains("column usr_id", "has user_id, time; the nearest name is user_id");
        assertThat(run(json, json, "--join asof --left-time timestamp").refusal())
                .contains("column timestamp", "has user_id, time; the nearest name is time");
    }

    @Test
    void aRowWithAnEmptyTimeIsABadRow() {
        assertThat(run(ONE_ROW + "b,\n", ONE_ROW, "--join asof").refusal())
                .contains("line 3, column time", "--skip-bad-rows");
        assertThat(run(ONE_ROW + "b,\n", ONE_ROW, "--join asof --skip-bad-rows").err())
                .endsWith("1 result, 0 late, 1 bad\n");
    }

    @ParameterizedTest
    @CsvSource({
        "--join asof, true",
        "--join asof --strict, false",
        "--join asof --direction forward, false",
        "--join asof --direction forward --strict, true",
        "--join asof --direction nearest, true",
        "--join interval --lower=-1s, true",
        "--join match --lower=-1s, true",
        "--join interval --upper=1s, false",
        "--join window --window tumbling:1s, false",
        "--join asof --cut-to-millis, false"
    })
    void microsecondsAreRefusedWhereCuttingThemChangesTheResult(String options, boolean refused) {
        Run run = run("time\n2024-06-03 09:00:00.000200\n", "time\n2024-06-03 09:00:00.000700\n", options);

        assertThat(run.exitCode()).isEqualTo(refused ? 2 : 0);
        assertThat(run.err().contains("--cut-to-millis")).isEqualTo(refused);
    }

    @ParameterizedTest
    @CsvSource({
        "'', choose a join",
        "--join interval, needs bounds",
        "--join window, needs windows",
        "--join match --upper 1s --max-age 1s, --max-age is not an option of --join match",
        "--join interval --lower 1s, --lower is above --upper",
        "--join asof --type full, 'inner, left, semi or anti'",
        "--join asof --strict --max-age 0, could match nothing",
        "--join asof --deleted-when op, like op=delete",
        "--join asof --deleted-when op=delete, column op",
        "--join asof --left-on id, equally many",
        "--join asof --on id --right-on id, either --on",
        "--join asof --live, Unknown option",
        "--join asof --check, Unknown option"
    })
    void optionsThatDoNotGoTogetherAreRefused(String options, String message) {
        assertThat(run(ONE_ROW, ONE_ROW, options).refusal()).contains(message);
    }
}
