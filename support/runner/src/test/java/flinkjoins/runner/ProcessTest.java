package flinkjoins.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.alibaba.fastjson2.JSON;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A lesson started as an IDE starts it: plain java, in any folder. */
class ProcessTest {

    @TempDir
    private Path folder;

    private Process process;

    private void start(String arguments, String... javaOptions) throws IOException {
        start(List.of(), arguments, javaOptions);
    }

    private void start(List<String> shell, String arguments, String... javaOptions) throws IOException {
        List<String> command = new ArrayList<>(shell);
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-XX:TieredStopAtLevel=1");
        command.add("-Djava.io.tmpdir=" + Files.createDirectory(folder.resolve("tmp")));
        command.addAll(List.of(javaOptions));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), TestLesson.class.getName()));
        command.addAll(List.of(arguments.split(" ")));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile());
        builder.environment().put("LC_ALL", "C");
        process = builder.start();
    }

    private String read(String output) throws IOException {
        return Files.readString(folder.resolve(output));
    }

    @AfterEach
    void stop() {
        process.destroyForcibly();
    }

    @Test
    void printsTheSameBytesInAnyLocaleAndZoneAndLogsOnlyWhenAsked() throws Exception {
        Path names = Files.writeString(folder.resolve("names.csv"), "ID,NAME,TIME\n1,男,2020-10-17 16:21:05");
        start("--log INFO --left names.csv", "-Duser.language=tr", "-Duser.timezone=America/Lima");

        assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
        assertThat(read("out"))
                .contains("男")
                .isEqualTo(TestLesson.run("--left " + names, 0).out());
        assertThat(read("err")).contains("INFO org.apache.flink");
        assertThat(folder.resolve("tmp")).isEmptyDirectory();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void servesTheWebUiWhileItRunsAndEndsCleanlyOnASignal() throws Exception {
        start("--left generate --right generate --speed 20 --ui --timeline run.svg");
        await().atMost(Duration.ofMinutes(2)).until(() -> !read("out").isEmpty());
        String ui = read("err").replaceAll("(?s).*(http://127.0.0.1:\\d+).*", "$1");
        String job = JSON.parseObject(get(ui + "/jobs"))
                .getJSONArray("jobs")
                .getJSONObject(0)
                .getString("id");

        assertThat(get(ui + "/")).contains("Flink");
        assertThat(get(ui + "/jobs/" + job)).contains("Join names and ages");

        process.destroy();
        assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
        assertThat(read("err")).doesNotContain("Exception", "INFO", "WARN").endsWith("0 late, 0 bad\n");
        assertThat(read("run.svg")).endsWith("</svg>\n");
    }

    private void assertEndsWithOneLine(int exitCode, String line) throws Exception {
        assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
        assertThat(read("err")).hasLineCount(1).startsWith("error: ").contains(line);
        assertThat(process.exitValue()).isEqualTo(exitCode);
        assertThat(folder.resolve("tmp")).isEmptyDirectory();
    }

    @Tag("exhaustive")
    @ParameterizedTest
    @ValueSource(strings = {"-XX:+UseG1GC", "-XX:+UseSerialGC"})
    void aJoinThatCannotFitInMemoryEndsWithTheCure(String collector) throws Exception {
        start("--left generate --right generate --speed max --window tumbling:36500d", "-Xmx160m", collector);

        assertEndsWithOneLine(1, "more rows than fit in memory");
    }

    @Test
    void aMissingTemporaryFolderIsNamed() throws Exception {
        start("--check", "-Djava.io.tmpdir=nowhere");

        assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
        // Java itself writes a line before it.
        assertThat(read("err").replace("WARNING: java.io.tmpdir directory does not exist\n", ""))
                .hasLineCount(1)
                .startsWith("error: the temporary folder nowhere does not exist; create it, or name another");
        assertThat(process.exitValue()).isEqualTo(2);
        assertThat(folder.resolve("tmp")).isEmptyDirectory();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aTemporaryFolderThatCannotBeWrittenIsNamed() throws Exception {
        // Permissions would not stop root.
        start("--check", "-Djava.io.tmpdir=/sys");

        assertEndsWithOneLine(2, "the temporary folder /sys cannot be written");
    }

    /** A limit on the size of files stands for a full disk: first too low for Flink to start, then for the results to wait. */
    @Tag("exhaustive")
    @ParameterizedTest
    @ValueSource(ints = {1_000, 26_000})
    @EnabledOnOs(OS.LINUX)
    void aFullTemporaryFolderIsNamedAndLeftEmpty(int kilobytes) throws Exception {
        Files.writeString(folder.resolve("names"), "id,name,time\n" + ("1," + "n".repeat(50_000) + ",0\n").repeat(30));
        Files.writeString(folder.resolve("ages"), "id,age,time\n" + "1,1,0\n".repeat(30));
        start(List.of("bash", "-c", "ulimit -f " + kilobytes + "; exec \"$@\"", "bash"), "--left names --right ages");

        assertEndsWithOneLine(2, "is full; make room in it");
    }

    private static String get(String address) throws IOException {
        try (InputStream in = URI.create(address).toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
