package flinkjoins.cdc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import flinkjoins.testkit.Golden;
import flinkjoins.testkit.Run;
import flinkjoins.testkit.Transcripts;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class CdcJoinLessonTest {
    private static final String MODULE = "lesson-cdc-join";

    static Run run(String arguments) {
        return Run.of(CdcJoinLesson::main, arguments);
    }

    private static Run runLikeTheReference(Shop shop, String inputs, String arguments) {
        List<String> expected = switch (arguments) {
            case "" -> shop.expected("regular");
            case "--changelog" -> shop.changelog();
            case "--join ttl" -> shop.withCustomersForgotten();
            default -> shop.expected(arguments.replace("--join ", ""));
        };
        assertThat(expected).isNotEmpty();
        Run run = run(inputs + arguments);
        run.assertRows(expected);
        return run;
    }

    @TestFactory
    Stream<DynamicTest> printsItsGoldenFilesAndTheReferenceAgrees() {
        return Golden.of(MODULE).stream()
                .map(golden -> dynamicTest(
                        golden.toString(),
                        () -> golden.assertPrinted(runLikeTheReference(Shop.recorded(), "", golden.arguments()))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"--changelog", "--join temporal", "--join lookup", "--join upsert"})
    void agreesWithTheReferenceOnRandomChangesInThreeSubtasks(String arguments) {
        Shop shop = Shop.random(arguments.hashCode());
        runLikeTheReference(shop, shop.inputs() + "--parallelism 3 ", arguments);
    }

    @TestFactory
    Stream<DynamicTest> printsAndDrawsWhatTheDocsShow() {
        return Transcripts.check(MODULE, CdcJoinLesson::main);
    }

    @Test
    void anUpsertSinkGetsNoUpdateBeforeAndALeftJoinDeletesARowToChangeIt() {
        Run run = run("--join upsert --changelog --plan");

        assertThat(run.column("kind")).doesNotContain("-U");
        assertThat(run.rows())
                .containsSubsequence(
                        "{\"kind\":\"-D\",\"order_id\":101,\"customer_id\":1,\"item\":\"kettle\",\"name\":\"Ada\",\"city\":\"Leeds\"}",
                        "{\"kind\":\"+I\",\"order_id\":101,\"customer_id\":1,\"item\":\"kettle\",\"name\":\"Ada\",\"city\":\"York\"}");
        assertThat(run.err()).contains("upsertMaterialize=[true]");
    }
}
