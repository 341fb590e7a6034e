package flinkjoins.runner.input;

import flinkjoins.rows.BadInputException;
import flinkjoins.rows.ReadSettings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.function.Consumer;

/** Lines typed into a listener such as {@code nc -lk 9999}. */
public record SocketOrigin<T>(LessonInput<T> input, Duration maxDelay, String host, int port, ReadSettings settings)
        implements Origin<T> {

    private static final int CONNECT_TIMEOUT_MILLIS = 5_000;

    @Override
    public boolean isLive() {
        return true;
    }

    @Override
    public Feed<T> open(Consumer<String> messages, Runnable badRow) throws IOException {
        Socket socket = new Socket();
        try {
            socket.connect(new InetSocketAddress(host, port), CONNECT_TIMEOUT_MILLIS);
        } catch (IOException e) {
            socket.close();
            throw e instanceof UnknownHostException
                    ? new BadInputException("there is no such host; check its name").at(address())
                    : new BadInputException("nothing is listening for the " + input.plural()
                                    + "; first run this in another terminal: nc -lk " + port
                                    + " (or, to admit only this machine, nc -lk 127.0.0.1 " + port + ")")
                            .at(address());
        }
        messages.accept("type " + input.plural() + " into " + address() + " as " + input.columns()
                + "; the time may be left out");
        return new SocketFeed<>(this, socket, messages, badRow);
    }

    String address() {
        return host + ":" + port;
    }
}
