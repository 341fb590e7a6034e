package flinkjoins.testjvm;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.util.FileUtils;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestPlan;

/**
 * Gives a test JVM a temporary folder that ends with it. Flink's operator test harness never deletes the folders that it
 * makes, and the last MiniCluster may still be closing when the JVM exits.
 */
public final class TestFolder implements TestExecutionListener {
    /** The system property that names the folder. Only a JVM that runs tests has it. */
    static final String PROPERTY = "flinkjoins.test.folder";

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        if (System.getProperty(PROPERTY) != null) {
            return;
        }
        try {
            Path folder = Files.createTempDirectory("flink-joins-tests-");
            System.setProperty(PROPERTY, folder.toString());
            System.setProperty("java.io.tmpdir", folder.toString());
            Runtime.getRuntime().addShutdownHook(new Thread(() -> FileUtils.deleteDirectoryQuietly(folder.toFile())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
