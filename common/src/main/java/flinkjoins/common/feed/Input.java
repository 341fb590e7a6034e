package flinkjoins.common.feed;

import flinkjoins.common.data.RowKind;
import flinkjoins.common.model.Event;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.function.Consumer;

/** Where one side's rows come from. It is sent to Flink, and opened there. */
public sealed interface Input<T extends Event> extends Serializable permits FileInput, SocketInput, GeneratedInput {

    RowKind<T> kind();

    /** How far behind the newest row the watermark stays. */
    Duration maxDelay();

    /** Whether its rows come on the wall clock, so that someone may be watching for each result. */
    boolean isLive();

    Feed<T> open(Consumer<Report> messages, Runnable badRow) throws IOException;
}
