package flinkjoins.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.Fixture;
import flinkjoins.testkit.Golden;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Oracle;
import flinkjoins.testkit.Repository;
import flinkjoins.testkit.Run;
import flinkjoins.testkit.Transcripts;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs on the built-in broker. Each takes seconds, so this lesson has fewer than the others. */
@Timeout(300)
class KafkaLessonTest {
    private static final String MODULE = "lesson-kafka-cluster";

    static Run run(String arguments) {
        return Run.of(KafkaLesson::main, arguments);
    }

    @Test
    void printsItsGoldenFileAndTheReferenceAgrees() {
        Run run = run("");

        run.assertRows(new Oracle(Fixture.MORE_ORDERS, "--join temporal").rows());
        new Golden(Repository.ROOT.resolve(MODULE + "/golden/default.jsonl"), "").assertPrinted(run);
        assertThat(run.err()).isEqualTo("read 8 orders and 40 rates: 8 results, 0 late, 0 bad\n");
    }

    @Test
    void agreesWithTheReferenceOnRandomRowsAndNamesEveryLateOne() {
        String arguments = Fixture.MORE_ORDERS.randomInputs(7, 7) + "--max-delay 15s --parallelism 4";
        Oracle oracle = new Oracle(Fixture.MORE_ORDERS, arguments + " --join temporal");
        Run run = run(arguments);

        run.assertRows(oracle.rows());
        assertThat(run.err().lines().filter(line -> line.startsWith("late: ")))
                .isNotEmpty()
                .hasSize(oracle.lateRows());
    }

    @Test
    void filesAreRefusedIfAnOrderWouldGetARateFromMicrosecondsAfterIt() {
        String inputs = Inputs.of(
                "orderNo,currency,total,time\nA,CHF,100,2024-06-03 09:00:00.000200",
                "from,to,rate,time\nCHF,USD,0.50,2024-06-03 09:00:00.000700");

        assertThat(run(inputs).refusal()).contains("--cut-to-millis");
    }

    @TestFactory
    Stream<DynamicTest> printsWhatTheDocsShow() {
        return Transcripts.check(MODULE, KafkaLesson::main);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --left generate --speed 100                  | add --seed
            --results-topic mine                         | add --bootstrap-servers
            --idle-after 1s                              | is for topics without an end
            --left generate --speed max                  | add --duration
            --check --left generate                      | --check runs the recorded data
            --serve 9092 --parallelism 2                 | --serve runs none
            --serve 70000                                | from 1 to 65535
            --checkpoint-interval 20m                    | transactions time out
            """)
    void optionThatCannotApplyIsRefused(String arguments, String cure) {
        assertThat(run(arguments).refusal()).contains(cure);
    }
}
