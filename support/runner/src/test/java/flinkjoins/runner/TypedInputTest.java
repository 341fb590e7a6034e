package flinkjoins.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TypedInputTest {
    private ServerSocket names;
    private ServerSocket ages;

    @BeforeEach
    void listen() throws IOException {
        names = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        ages = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        names.setSoTimeout(120_000);
    }

    @AfterEach
    void stopListening() throws IOException {
        names.close();
        ages.close();
    }

    private TestLesson start(String options) {
        return new TestLesson("--left socket://127.0.0.1:" + names.getLocalPort() + " --right socket://127.0.0.1:"
                + ages.getLocalPort() + " " + options);
    }

    private static void type(Socket socket, String lines) throws IOException {
        socket.getOutputStream().write((lines + "\n").getBytes(UTF_8));
    }

    @Test
    void aMistypedLineAndALateRowAreReportedAndOpenWindowsFireWhenBothSocketsClose() throws IOException {
        TestLesson run = start("--live --explain");
        try (Socket name = names.accept();
                Socket age = ages.accept()) {
            type(name, "1,王,1000\none,li\n2,zhao,20000\n3,sun,2000");
            type(age, "1,20,2000\n2,30,21000");
            run.awaitText("\"name\":\"王\"");

            assertThat(run.out()).doesNotContain("zhao");
        }

        assertThat(run.awaitExit(0).out()).hasLineCount(2).contains("zhao");
        assertThat(run.err())
                .contains(
                        "typed: name 王 (id 1)",
                        ", line 2, column id: \"one\" is not a number",
                        "name sun (id 3) at 00:00:02.000: it was late")
                .endsWith("read 3 names and 2 ages: 2 results, 1 late, 1 bad\n");
    }

    @Test
    void stampedRowsGetTheirResultWithoutAFurtherRow() throws IOException {
        TestLesson run = start("--live --window session:3s");
        try (Socket name = names.accept();
                Socket age = ages.accept()) {
            type(name, "1,wang");
            type(age, "1,20");
            run.awaitText("\"age\":20");
        }

        assertThat(run.awaitExit(0).out()).hasLineCount(1);
    }

    @Test
    void aTypedTimeIsCutToTheMillisecondOnlyOnRequest() throws IOException {
        for (String option : new String[] {"", "--cut-to-millis"}) {
            TestLesson run = start(option);
            try (Socket name = names.accept();
                    Socket age = ages.accept()) {
                type(name, "1,wang,2024-03-05 09:00:00.000700");
                type(age, "1,20,2024-03-05 09:00:00");
            }

            assertThat(run.awaitExit(0).err()).endsWith(option.isEmpty() ? " 1 bad\n" : " 0 bad\n");
        }
    }

    @Test
    void aFileBesideTypedRowsMayNotHaveFinerDigits(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("names"), "id,name,time\n1,wang,2024-03-05 09:00:00.000700");
        TestLesson run = new TestLesson("--left " + file + " --right socket://127.0.0.1:" + ages.getLocalPort());

        assertThat(run.awaitExit(2).err()).contains("names, line 2", "--cut-to-millis");
    }

    @Test
    void withNothingListeningTheMessageGivesTheCommand() throws IOException {
        names.close();

        assertThat(start("").awaitExit(2).err()).hasLineCount(1).contains("nc -lk " + names.getLocalPort());
    }
}
