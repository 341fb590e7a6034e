package flinkjoins.runner.input;

import java.io.Serializable;
import java.time.Duration;
import java.util.function.Consumer;

/** Where an input's rows come from. It is sent to Flink, and opened there. */
public sealed interface Origin<T> extends Serializable permits FileOrigin, SocketOrigin, GeneratedOrigin {
    LessonInput<T> input();

    /** How far behind the newest row the watermark stays. */
    Duration maxDelay();

    /** Whether its rows come on the wall clock, so that someone may be watching for each result. */
    default boolean isLive() {
        return isTyped();
    }

    default boolean isTyped() {
        return this instanceof SocketOrigin;
    }

    /** Takes what to do with a line for standard error, and what to do when a typed line is not a row. */
    Feed<T> open(Consumer<String> messages, Runnable badRow);
}
