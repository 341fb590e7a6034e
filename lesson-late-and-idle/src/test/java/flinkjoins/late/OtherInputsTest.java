package flinkjoins.late;

import static flinkjoins.late.LateAndIdleLessonTest.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.late.Script.Row;
import flinkjoins.testkit.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class OtherInputsTest {

    @Test
    void generatedRowsAreNotTakenForIdleHoweverTheyArePaced() {
        String generated = "--left generate --right generate --seed 1 --duration 14s --cure idleness --explain";

        Run paced = run(generated + " --speed 8");

        assertThat(paced.rows()).isNotEmpty();
        assertThat(paced).isEqualTo(run(generated + " --speed max"));
    }

    @Test
    void typedRowFromTheFutureIsCappedAtTheTimeOfItsTyping() throws IOException {
        try (ServerSocket bookings = typing("ann,2999-01-01 00:00:00");
                ServerSocket payments = typing("ann")) {
            Run run = run("--case future --cure cap --explain --left socket://127.0.0.1:" + bookings.getLocalPort()
                    + " --right socket://127.0.0.1:" + payments.getLocalPort());

            assertThat(run.err()).contains("typed: ann's booking at 2999").endsWith("0 late, 0 bad\n");
            assertThat(run.err().lines().filter(line -> line.startsWith("arrives")))
                    .hasSize(2)
                    .noneMatch(line -> line.contains("2999-"));
        }
    }

    @Test
    void oneWindowMayGiveMoreResultsThanACheckpointHolds() {
        String rows = String.join(", ", Collections.nCopies(12, "a".repeat(50_000) + " 1")) + ", bob 20";
        Script script = Script.of(rows, rows);

        Row row = script.bookings().get(0);

        assertThat(run(script.inputs()).rows()).hasSize(144).allMatch(script.line(row, row)::equals);
    }

    private static ServerSocket typing(String line) throws IOException {
        ServerSocket server = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"));
        new Thread(() -> {
                    try (Socket socket = server.accept()) {
                        socket.getOutputStream().write((line + "\n").getBytes(UTF_8));
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .start();
        return server;
    }
}
