package flinkjoins.kafka;

import static flinkjoins.kafka.Topics.order;
import static flinkjoins.kafka.Topics.rate;
import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Every later version must restore the savepoints in {@code src/test/savepoints}. They are never rewritten. */
@Timeout(300)
class SavepointTest {
    private static final Path SAVED = Repository.ROOT.resolve("lesson-kafka-cluster/src/test/savepoints");
    private static final long NOON = 1_600_000_000_000L;

    /** Leaves order B waiting, the rate 2 in force, and the rate 4 not yet in force. */
    private static Topics beforeTheSavepoint() throws Exception {
        Topics topics = SharedBroker.topics("saved");
        topics.send(topics.rates, 0, rate("CNY", "2", NOON), rate("CNY", "4", NOON + 50));
        topics.send(topics.orders, 0, order("A", "CNY", NOON + 10), order("B", "CNY", NOON + 30));
        return topics;
    }

    /** Run it alone, with -Dsave=FOLDER, to make a savepoint of the present version. */
    @Test
    @EnabledIfSystemProperty(named = "save", matches = ".+")
    void save(@TempDir Path folder) throws Exception {
        try (Topics topics = beforeTheSavepoint();
                EndlessRun job = new EndlessRun(topics.options() + "--idle-after 0ms --parallelism 2")) {
            job.until(() -> !topics.results().isEmpty());
            Path savepoint = job.stopWithSavepoint(folder);

            assertThat(savepoint.toFile().list()).containsExactly("_metadata");
            Path target = Files.createDirectories(Path.of(System.getProperty("save")));
            Files.copy(savepoint.resolve("_metadata"), target.resolve("_metadata"));
        }
    }

    @Test
    void eachStoredSavepointGoesOnWithItsOffsetsOrdersRatesAndWatermark() throws Exception {
        try (Topics topics = beforeTheSavepoint()) {
            topics.deleteBefore(topics.orders, 0, 2);
            topics.deleteBefore(topics.rates, 0, 2);
            topics.send(topics.orders, 0, order("late", "CNY", NOON + 5), order("C", "CNY", NOON + 60));
            topics.send(topics.orders, 0, order("D", "CNY", NOON + 90));
            topics.send(topics.rates, 0, rate("CNY", "5", NOON + 80));

            List<String> versions = List.of("1.0", "2.0");
            assertThat(SAVED.toFile().list()).hasSameElementsAs(versions);
            for (String version : versions) {
                int before = versions.indexOf(version);
                try (EndlessRun job = new EndlessRun(topics.options() + "--resume '" + SAVED.resolve(version) + "'")) {
                    job.until(() -> topics.results().size() >= 2 * before + 2
                            && topics.late().size() > before);
                }

                assertThat(topics.prices().stream().skip(2L * before))
                        .as(version)
                        .containsExactlyInAnyOrder("B@2", "C@4");
                assertThat(topics.late().stream().skip(before)).as(version).containsExactly("late order");
            }
        }
    }
}
