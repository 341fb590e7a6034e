package flinkjoins.runner.input;

import org.jspecify.annotations.Nullable;

/** One input's rows, as they arrive. No method blocks. */
public abstract class Feed<T> implements AutoCloseable {
    boolean ended;
    boolean stamped;

    /** The next row, or null if there is none yet or none left. */
    public abstract @Nullable T next();

    /** Whether {@link #next} has found that no row is left. */
    public boolean hasEnded() {
        return ended;
    }

    /** Whether a row that {@link #next} has given may go on now. */
    public boolean isDue(T row) {
        return true;
    }

    /** Whether the latest row had no time of its own, and was given that of its arrival. */
    public boolean wasStamped() {
        return stamped;
    }

    @Override
    public void close() {}
}
