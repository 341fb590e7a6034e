package flinkjoins.runner.input;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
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

    /**
     * Starts to read the rows.
     *
     * @param now one moment for all of a run's inputs, so that a generated row can name a row of another input by its time
     * @param messages takes each line for standard error
     * @param badRow is run for each typed line that is not a row
     */
    Feed<T> open(Instant now, Consumer<String> messages, Runnable badRow);
}
