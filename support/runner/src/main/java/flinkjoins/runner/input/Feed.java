package flinkjoins.runner.input;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One input's rows, as they arrive. No method blocks. */
public interface Feed<T> extends AutoCloseable {

    /** The next row, or null if there is none yet or none left. */
    @Nullable
    T next();

    boolean hasEnded();

    /** Whether a row that {@link #next} has given may go on now. */
    default boolean isDue(T row) {
        return true;
    }

    /** Whether the latest row had no time of its own, and was given that of its arrival. */
    default boolean wasStamped() {
        return false;
    }

    @Override
    default void close() throws IOException {}
}
