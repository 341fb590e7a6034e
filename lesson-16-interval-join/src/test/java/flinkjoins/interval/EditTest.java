package flinkjoins.interval;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.Repository;
import java.io.File;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Edits the quoted join as a learner would, compiles the whole lesson again, and runs it without any option of the join's. */
class EditTest {
    private static final Path SOURCES =
            Repository.ROOT.resolve("lesson-16-interval-join/src/main/java/flinkjoins/interval");

    @Test
    void newBoundsAndAResultTypeOfYourOwnShowWithNoOtherEdit(@TempDir Path folder) throws Exception {
        String edited = Repository.read(SOURCES.resolve("IntervalJoinLesson.java"))
                .replace("ofMillis(-500), Duration.ofMillis(500)", "ofSeconds(-1), Duration.ZERO")
                .replace("import flinkjoins.common.model.PricedOrder;", "")
                .replace("PricedOrder.of(order, rate)", "new Bill(order.orderNo(), rate.rate().doubleValue())")
                .replace("PricedOrder", "Bill")
                .replace("private IntervalJoinLesson() {}", "record Bill(String order, double rate) {}");
        String classPath = System.getProperty("java.class.path");
        String[] compile = {
            "-cp",
            classPath,
            "-d",
            folder.toString(),
            Repository.write(folder.resolve("IntervalJoinLesson.java"), edited).toString(),
            SOURCES.resolve("Variants.java").toString(),
            SOURCES.resolve("Exercise.java").toString()
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, compile))
                .isZero();

        Process lesson = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        folder + File.pathSeparator + classPath,
                        IntervalJoinLesson.class.getName(),
                        "--explain")
                .redirectErrorStream(true)
                .start();

        assertThat(new String(lesson.getInputStream().readAllBytes(), UTF_8))
                .contains(
                        "interval join from -1 s (exclusive) to 0 ms (exclusive);",
                        "\n{\"order\":\"20200512101846394\",\"rate\":6.4}\n")
                .endsWith("4 results, 0 late, 0 bad\n");
    }
}
