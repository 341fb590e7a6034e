package flinkjoins.kafka.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import flinkjoins.common.feed.Feed;
import flinkjoins.common.feed.FileInput;
import flinkjoins.common.feed.GeneratedInput;
import flinkjoins.common.feed.Input;
import flinkjoins.common.feed.Report;
import flinkjoins.common.model.Event;
import flinkjoins.common.run.Summary;
import flinkjoins.rows.BadInputException;
import flinkjoins.rows.JsonLine;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/** Puts one side's rows into its topic in the built-in broker. */
final class Loader<T extends Event> implements AutoCloseable {
    private static final int ROWS_PER_TURN = 50_000;

    private final Input<T> input;
    private final String topic;
    private final Function<T, String> key;
    private final Output output;
    private final Feed<T> feed;
    private @Nullable T head;
    private long newest = Long.MIN_VALUE;
    private long rows;

    Loader(Input<T> input, String topic, Function<T, String> key, Output output) throws IOException {
        this.input = input;
        this.topic = topic;
        this.key = key;
        this.output = output;
        if (!hasAnEnd() && !input.isLive()) {
            throw new BadInputException("--speed max without an end would fill the disk; add --duration");
        }
        feed = input.open(
                report -> {
                    if (report instanceof Report.Message message) {
                        output.say(message.text());
                    }
                },
                () -> output.countBad(1));
    }

    Duration maxDelay() {
        return input.maxDelay();
    }

    boolean hasAnEnd() {
        return input instanceof FileInput || (input instanceof GeneratedInput<T> made && made.length() != null);
    }

    boolean hasEnded() {
        return head == null && feed.hasEnded();
    }

    String rows() {
        return Summary.rows(rows, input.kind());
    }

    /** Sends some of the rows that are due. */
    void send(Producer<byte[], byte[]> producer) throws ExecutionException, InterruptedException {
        List<Future<?>> sent = new ArrayList<>();
        int taken = 0;
        for (T row = next(); row != null; row = ++taken < ROWS_PER_TURN ? next() : null) {
            if (isOnTime(row)) {
                sent.add(producer.send(record(row)));
            }
        }
        rows += taken;
        try {
            for (Future<?> receipt : sent) {
                receipt.get();
            }
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RecordTooLargeException) {
                throw new BadInputException(
                        "one of the " + input.kind().plural() + " is longer than the 1 MB that Kafka takes");
            }
            throw e;
        }
    }

    /** A file may be about the future, and the job would not believe a row that is far newer than its record. */
    private ProducerRecord<byte[], byte[]> record(T row) {
        long timestamp = Math.max(row.time().toEpochMilli(), System.currentTimeMillis());
        return new ProducerRecord<>(
                topic,
                null,
                timestamp,
                key.apply(row).getBytes(UTF_8),
                JsonLine.of(row).getBytes(UTF_8));
    }

    private @Nullable T next() {
        T row = head != null ? head : feed.next();
        head = row == null || feed.isDue(row) ? null : row;
        return head == null ? row : null;
    }

    /** A file's rows are judged here, in the file's order: in the job it would depend on which partition is faster. */
    private boolean isOnTime(T row) {
        long time = row.time().toEpochMilli();
        newest = Math.max(newest, time);
        if (input instanceof FileInput && newest - time > input.maxDelay().toMillis()) {
            output.late("late: " + BadInputException.printable(row.label()) + " at " + row.time() + " is not loaded");
            return false;
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        feed.close();
    }
}
