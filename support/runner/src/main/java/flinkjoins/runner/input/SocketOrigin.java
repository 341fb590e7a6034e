package flinkjoins.runner.input;

import flinkjoins.rows.BadInputException;
import flinkjoins.rows.ReadSettings;
import flinkjoins.rows.TypedLines;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Lines typed into a listener such as {@code nc -lk 9999}. */
record SocketOrigin<T>(LessonInput<T> input, Duration maxDelay, String host, int port, ReadSettings settings)
        implements Origin<T> {

    private static final int CONNECT_TIMEOUT_MILLIS = 5_000;

    @Override
    public Feed<T> open(Instant now, Consumer<String> messages, Runnable badRow) {
        return new Connection(messages, badRow);
    }

    /** A thread of its own waits for lines, since Flink's source thread must not block. */
    private final class Connection extends Feed<T> {
        private final Consumer<String> messages;
        private final Runnable badRow;
        private final String address = host + ":" + port;
        private final Socket socket = new Socket();
        private final TypedLines<T> parser = new TypedLines<>(input.columns(), settings);
        private final BlockingQueue<String> lines = new ArrayBlockingQueue<>(256);
        private final Thread listener = new Thread(this::listen, "typed lines");
        private volatile @Nullable String ending;
        private long lineNumber;

        Connection(Consumer<String> messages, Runnable badRow) {
            this.messages = messages;
            this.badRow = badRow;
            try {
                socket.connect(new InetSocketAddress(host, port), CONNECT_TIMEOUT_MILLIS);
            } catch (IOException e) {
                close();
                String cure = e instanceof UnknownHostException
                        ? "there is no such host; check its name"
                        : "nothing is listening for the " + input.plural() + "; first run this in another terminal:"
                                + " nc -lk " + port + " (or, to admit only this machine, nc -lk 127.0.0.1 " + port
                                + ")";
                throw new BadInputException(cure).at(address);
            }
            messages.accept("type " + input.plural() + " into " + address + " as " + input.columns()
                    + "; the time may be left out");
            listener.setDaemon(true);
            listener.start();
        }

        private void listen() {
            try (BufferedReader text = TypedLines.linesOf(socket.getInputStream())) {
                for (String line = text.readLine(); line != null; line = text.readLine()) {
                    lines.put(line);
                }
                ending = " has closed";
            } catch (IOException | InterruptedException e) {
                ending = " has broken off: " + e.getMessage();
            }
        }

        @Override
        public @Nullable T next() {
            String how = ending;
            for (String line = lines.poll(); line != null; line = lines.poll()) {
                lineNumber++;
                // Stamped here and not by the listener, or the watermark could pass a row while it waits in the queue.
                Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
                try {
                    T row = parser.parse(line, now);
                    if (row != null) {
                        Instant time = Instant.ofEpochMilli(input.timeOf(row));
                        stamped = time.equals(now);
                        messages.accept("typed: " + input.labelOf(row) + " at " + time);
                        return row;
                    }
                } catch (BadInputException fault) {
                    badRow.run();
                    messages.accept("bad row: "
                            + fault.at(address + ", line " + lineNumber).getMessage());
                    return null;
                }
            }
            if (how != null) {
                ended = true;
                messages.accept(address + how);
            }
            return null;
        }

        @Override
        public void close() {
            IOUtils.closeQuietly(socket);
            listener.interrupt();
        }
    }
}
