package flinkjoins.runner.input;

import flinkjoins.rows.BadInputException;
import flinkjoins.rows.Text;
import flinkjoins.rows.TypedLines;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.Socket;
import java.time.Instant;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An open connection. A thread of its own waits for lines, since Flink's source thread must not block. */
final class SocketFeed<T> implements Feed<T> {
    private final SocketOrigin<T> origin;
    private final Socket socket;
    private final Consumer<String> messages;
    private final Runnable badRow;
    private final TypedLines<T> parser;
    private final BlockingQueue<String> lines = new ArrayBlockingQueue<>(256);
    private final Thread listener = new Thread(this::listen, "typed lines");
    private volatile @Nullable String ending;
    private boolean ended;
    private boolean stamped;
    private long lineNumber;

    SocketFeed(SocketOrigin<T> origin, Socket socket, Consumer<String> messages, Runnable badRow) {
        this.origin = origin;
        this.socket = socket;
        this.messages = messages;
        this.badRow = badRow;
        this.parser = new TypedLines<>(origin.input().columns(), origin.settings());
        listener.setDaemon(true);
        listener.start();
    }

    private void listen() {
        try (BufferedReader text =
                Text.read(socket.getInputStream(), origin.settings().encoding())) {
            for (String line = text.readLine(); line != null; line = text.readLine()) {
                lines.put(line);
            }
            ending = "has closed";
        } catch (IOException | InterruptedException e) {
            ending = "has broken off: " + e.getMessage();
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
                    Instant time = Instant.ofEpochMilli(origin.input().timeOf(row));
                    stamped = time.equals(now);
                    messages.accept("typed: " + origin.input().labelOf(row) + " at " + time);
                    return row;
                }
            } catch (BadInputException refusal) {
                badRow.run();
                messages.accept("bad row: "
                        + refusal.at(origin.address() + ", line " + lineNumber).getMessage());
                return null;
            }
        }
        if (how != null) {
            ended = true;
            messages.accept(origin.address() + " " + how);
        }
        return null;
    }

    @Override
    public boolean hasEnded() {
        return ended;
    }

    @Override
    public boolean wasStamped() {
        return stamped;
    }

    @Override
    public void close() throws IOException {
        socket.close();
        listener.interrupt();
    }
}
