package flinkjoins.runner;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Under flink run, or in a JobManager, the process is not the lesson's to end. If it did, this test's would end too. */
class ClusterTest {
    /** Gives this thread's programs an environment that is not the local one, as Flink's client does. */
    private static final class Cluster extends StreamExecutionEnvironment {
        static void enter() {
            initializeContextEnvironment(settings -> new Cluster());
        }

        static void leave() {
            resetContextEnvironment();
        }
    }

    @ParameterizedTest
    @CsvSource({"--nonsense, Unknown option", "--left=nowhere.csv, no such file", "--ui, local runs"})
    void aFaultIsAnExceptionWithItsMessage(String argument, String message) {
        Cluster.enter();
        try {
            assertThatThrownBy(() -> TestLesson.main(new String[] {argument})).hasMessageContaining(message);
        } finally {
            Cluster.leave();
        }
    }
}
