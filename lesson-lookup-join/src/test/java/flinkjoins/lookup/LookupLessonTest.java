package flinkjoins.lookup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import flinkjoins.testkit.Golden;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Run;
import flinkjoins.testkit.Transcripts;
import java.time.Instant;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class LookupLessonTest {
    static final String TWO_FLIGHTS = "--left lesson-lookup-join/data/two-flights.csv ";
    static final String ALL_FLIGHTS = "--left common/src/main/resources/data/flights/flights.csv ";
    static final String ALL_PLANES = "common/src/main/resources/data/flights/planes.csv";

    private static final String MODULE = "lesson-lookup-join";
    private static final String FLIGHT_COLUMNS = "id,carrier,number,tailnum,origin,dest,scheduled\n";

    static Run run(String arguments) {
        return Run.of(LookupLesson::main, arguments);
    }

    private static Run runLikeTheReference(String arguments) {
        Run run = run(arguments);
        run.assertRows(Expected.rows(arguments));
        return run;
    }

    @TestFactory
    Stream<DynamicTest> printsItsGoldenFilesAndTheReferenceAgrees() {
        return Golden.of(MODULE).stream()
                .map(golden -> dynamicTest(
                        golden.toString(), () -> golden.assertPrinted(runLikeTheReference(golden.arguments()))));
    }

    @TestFactory
    Stream<DynamicTest> printsAndDrawsWhatTheDocsShow() {
        return Transcripts.check(MODULE, LookupLesson::main);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--method unordered --cache 0s --parallelism 2",
                "--method temporal --parallelism 2",
                "--as-it-happened --cache 3h --parallelism 2"
            })
    void agreesWithTheReferenceOnRandomFlightsAndChanges(String variant) {
        Random random = new Random(variant.hashCode());
        StringBuilder flights = new StringBuilder(FLIGHT_COLUMNS);
        StringBuilder planes = new StringBuilder("tailnum,model,seats,updated\n");
        Instant time = Instant.parse("2013-02-07T00:00:00Z");
        for (int i = 0; i < 200; i++) {
            time = time.plusSeconds(1800L * random.nextInt(2));
            String tailnum = random.nextInt(10) == 0 ? "" : "N" + random.nextInt(6);
            flights.append("%d,UA,%d,%s,EWR,ORD,%s\n".formatted(i, i, tailnum, time));
            if (random.nextInt(4) == 0) {
                planes.append("N%d,A320,%d,%s\n".formatted(1 + random.nextInt(6), i, time));
            }
        }
        runLikeTheReference(Inputs.of(flights.toString(), planes.toString()) + variant);
    }

    @Test
    void asksOnceForEachTailNumberOfTheRealFlightsWithManyQueriesAtOnce() {
        Run run = runLikeTheReference(ALL_FLIGHTS + "--right " + ALL_PLANES + " --latency 10ms --unsorted");

        assertThat(run.rows())
                .as("in the order of arrival")
                .isEqualTo(Expected.rows(ALL_FLIGHTS + "--right " + ALL_PLANES));
        assertThat(run.err()).contains("the database got 1422 queries");
        assertThat(Pattern.compile("up to (\\d+) at once").matcher(run.err()).results())
                .singleElement()
                .satisfies(most -> assertThat(Integer.parseInt(most.group(1))).isBetween(2, 20));
    }

    @Test
    void aTailNumberIsAValueAndNeverSql() {
        String flights = FLIGHT_COLUMNS + """
                1,UA,1,X' OR '1'='1,EWR,ORD,2013-02-07T10:00:00Z
                2,UA,2,X'; DROP TABLE PLANES; --,EWR,ORD,2013-02-07T11:00:00Z
                3,UA,3, n1 ,EWR,ORD,2013-02-07T12:00:00Z
                """;
        Run run = run(Inputs.of(flights, "tailnum,model,seats\nN1,A320,\n"));

        assertThat(run.column("lookup")).containsExactly("NOT_IN_TABLE", "NOT_IN_TABLE", "FOUND");
        assertThat(run.rows().get(2)).contains("\"seats\":null");
    }

    @Test
    void aQueryThatTimesOutIsRetriedAndThenFailsTheJob() {
        Run run = run(TWO_FLIGHTS + "--latency 30s");

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("'N11547' failed 3 times", "timed out", "the database got 3 queries");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --method blocking --cache 1h | only the async lookups have a cache
            --method unordered --as-it-happened | leave out --method
            --method temporal --latency 1s | a temporal join asks no database
            --cache=-1s | must not be negative
            --jdbc-url jdbc:h2:mem:x --latency 1s | --latency is for the built-in database
            --jdbc-url jdbc:nothing:x?password=s3cret | no driver takes this URL
            --jdbc-url jdbc:nothing://me:s3cret@127.0.0.1/x | put the password in the variable JDBC_PASSWORD
            --jdbc-url jdbc:nothing:x?sslpassword=s3cret | put the password in the variable JDBC_PASSWORD
            --jdbc-url jdbc:nothing:x?password=s3cret%z | write a % in the password as %25
            --jdbc-url jdbc:h2:mem:empty;USER=me;PASSWORD=s3cret | Table "PLANES" not found
            --jdbcurl jdbc:h2:mem:x;PASSWORD=s3cret | did you mean --jdbc-url
            --password s3cret | Unknown option
            """)
    void refusesInOneLineWithoutThePassword(String arguments, String message) {
        assertThat(run(arguments).refusal()).contains(message).doesNotContain("s3cret");
    }
}
