package flinkjoins.broadcast;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RestartTest {

    static LongStream seeds() {
        return LongStream.range(0, 12);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void restartsAtOtherParallelismsLoseNeitherHeldFlightsNorTheTableNorThatItHasLoaded(long seed) throws Exception {
        Script script = Script.random(seed);
        Random random = new Random(~seed);
        try (Subtasks subtasks = new Subtasks(NameWhenLoaded::new)) {
            for (Object row : script.rows()) {
                subtasks.send(row);
                if (random.nextInt(6) == 0) {
                    subtasks.restart(1 + random.nextInt(3));
                }
            }
            assertThat(subtasks.results()).containsExactlyInAnyOrderElementsOf(script.results(true));
        }
    }
}
