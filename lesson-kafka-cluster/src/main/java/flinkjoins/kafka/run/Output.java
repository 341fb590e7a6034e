package flinkjoins.kafka.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import flinkjoins.kafka.connect.DeadLetter;
import flinkjoins.rows.BadInputException;
import flinkjoins.runner.input.Backlog;
import flinkjoins.runner.launch.Launcher;
import flinkjoins.runner.launch.Summary;
import flinkjoins.runner.launch.Terminal;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;

/** Prints what the job has committed: results on standard output, dead letters on standard error. */
final class Output {
    private static final int BATCH_BYTES = 32_768;

    private final Launcher launcher;
    private final Terminal terminal;
    private final String deadLetterTopic;
    private Supplier<String> rowsRead = () -> "";
    private long results;
    private long late;
    private long bad;

    Output(Launcher launcher, String deadLetterTopic) {
        this.launcher = launcher;
        this.terminal = launcher.terminal();
        this.deadLetterTopic = deadLetterTopic;
    }

    /** Prints what comes within a moment. */
    void follow(Tail committed) {
        StringBuilder lines = new StringBuilder();
        committed.poll(record -> accept(record, line -> lines.append(line).append('\n')));
        terminal.print(lines.toString());
        summarize();
    }

    /** Prints the rest, by the orders' times and then by content, as the other lessons do. */
    void finish(Tail committed) throws ExecutionException, InterruptedException {
        try (Backlog held = new Backlog()) {
            committed.readToEnd(record -> accept(record, line -> {
                String time = header(record, "time");
                held.add(time.matches("-?\\d{1,18}") ? Long.parseLong(time) : Long.MAX_VALUE, line.getBytes(UTF_8));
            }));
            ByteArrayOutputStream lines = new ByteArrayOutputStream();
            for (byte[] line = held.poll(Long.MAX_VALUE); line != null; line = held.poll(Long.MAX_VALUE)) {
                lines.writeBytes(line);
                lines.write('\n');
                if (lines.size() > BATCH_BYTES) {
                    terminal.print(lines.toByteArray());
                    lines.reset();
                }
            }
            terminal.print(lines.toByteArray());
        }
        summarize();
    }

    private void accept(ConsumerRecord<byte[], byte[]> record, Consumer<String> result) {
        String value = record.value() == null ? "" : new String(record.value(), UTF_8);
        if (!record.topic().equals(deadLetterTopic)) {
            results++;
            result.accept(value);
            return;
        }
        String reason = header(record, DeadLetter.REASON);
        String line = BadInputException.printable(reason + ": " + value.substring(0, Math.min(value.length(), 200)));
        if (reason.startsWith("late")) {
            late(line);
        } else {
            countBad();
            say(line);
        }
    }

    private static String header(ConsumerRecord<byte[], byte[]> record, String name) {
        Header header = record.headers().lastHeader(name);
        return header == null || header.value() == null ? "" : new String(header.value(), UTF_8);
    }

    void say(String line) {
        terminal.say(line);
    }

    void late(String line) {
        late++;
        say(line);
    }

    void countBad() {
        bad++;
    }

    void skipped(BadInputException fault) {
        countBad();
        say("bad row: " + fault.getMessage());
    }

    /** Starts the summary with the rows that have been loaded. */
    void countRowsOf(List<Loader<?>> loaders) {
        rowsRead = () -> Summary.read(loaders.stream().map(Loader::rows).toList());
    }

    private void summarize() {
        launcher.summarize(rowsRead.get() + Summary.outcome(results, late, bad));
    }
}
