package flinkjoins.kafka.run;

import flinkjoins.rows.BadInputException;
import flinkjoins.rows.JsonLine;
import flinkjoins.runner.input.Feed;
import flinkjoins.runner.input.FileOrigin;
import flinkjoins.runner.input.GeneratedOrigin;
import flinkjoins.runner.input.Origin;
import flinkjoins.runner.launch.Summary;
import java.time.Duration;
import java.time.Instant;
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
final class Loader<T> implements AutoCloseable {
    private static final int ROWS_PER_TURN = 50_000;

    private final Origin<T> origin;
    private final String topic;
    private final Function<T, String> key;
    private final boolean loadsLateRows;
    private final Output output;
    private final Feed<T> feed;
    private @Nullable T head;
    private long newest = Long.MIN_VALUE;
    private long rows;

    Loader(
            Origin<T> origin,
            Instant start,
            String topic,
            Function<T, String> key,
            boolean loadsLateRows,
            Output output) {
        this.origin = origin;
        this.topic = topic;
        this.key = key;
        this.loadsLateRows = loadsLateRows;
        this.output = output;
        if (!hasAnEnd() && !origin.isLive()) {
            throw new BadInputException("--speed max without an end would fill the disk; add --duration");
        }
        feed = origin.open(start, output::say, output::countBad);
    }

    /** The job's delay. It covers the late rows that are loaded, so that no result depends on when they are read. */
    Duration maxDelay() {
        return origin.maxDelay().plusMillis(loadsLateRows && origin instanceof FileOrigin<T> file ? file.overdue() : 0);
    }

    boolean hasAnEnd() {
        return origin instanceof FileOrigin || (origin instanceof GeneratedOrigin<T> made && made.length() != null);
    }

    boolean outrunsTheClock() {
        return origin instanceof GeneratedOrigin<T> made && made.seed() == null && made.speed() > 1;
    }

    boolean hasEnded() {
        return head == null && feed.hasEnded();
    }

    String rows() {
        return Summary.count(rows, origin.input().noun(), origin.input().plural());
    }

    /** Sends some of the rows that are due. */
    void send(Producer<String, String> producer) throws ExecutionException, InterruptedException {
        List<Future<?>> sent = new ArrayList<>();
        int taken = 0;
        for (T row = next(); row != null; row = ++taken < ROWS_PER_TURN ? next() : null) {
            if (isOnTime(row) || loadsLateRows) {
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
                        "one of the " + origin.input().plural() + " is longer than the 1 MB that Kafka takes");
            }
            throw e;
        }
    }

    /** A file may be about the future, and the job would not believe a row that is far newer than its record. */
    private ProducerRecord<String, String> record(T row) {
        long timestamp = Math.max(origin.input().timeOf(row), System.currentTimeMillis());
        return new ProducerRecord<>(topic, null, timestamp, key.apply(row), JsonLine.of(row));
    }

    private @Nullable T next() {
        T row = head != null ? head : feed.next();
        head = row == null || feed.isDue(row) ? null : row;
        return head == null ? row : null;
    }

    /** A file's rows are judged here, in the file's order: in the job it would depend on which partition is faster. */
    private boolean isOnTime(T row) {
        long time = origin.input().timeOf(row);
        newest = Math.max(newest, time);
        if (origin instanceof FileOrigin && newest - time > origin.maxDelay().toMillis()) {
            output.late("late: " + origin.input().labelOf(row) + " at " + Instant.ofEpochMilli(time)
                    + (loadsLateRows ? " is still used" : " is not loaded"));
            return false;
        }
        return true;
    }

    @Override
    public void close() {
        feed.close();
    }
}
