package flinkjoins.runner.source;

import flinkjoins.runner.input.Origin;
import java.util.Collection;

/** How a run's rows are paced, and what follows from that for its watermarks and results. */
public enum Pace {
    /** Files and unpaced generators. Nobody waits for a single result, so watermarks and results go in batches. */
    BATCH,
    /** Generated rows on the wall clock. Each result goes out as soon as the watermark puts it in order. */
    LIVE,
    /** Typed rows. They have no order to repeat, so results go out at once. */
    TYPED,
    /**
     * Flink must be done with each row before it gets the next. No two rows can race, so it may judge lateness itself.
     * The clock is the rows' time of arrival.
     */
    STEPS,
    /** Step by step, with typed rows. The clock is the wall clock. */
    TYPED_STEPS;

    public static Pace of(Collection<Origin<?>> origins, boolean stepByStep) {
        if (origins.stream().anyMatch(Origin::isTyped)) {
            return stepByStep ? TYPED_STEPS : TYPED;
        }
        return stepByStep ? STEPS : origins.stream().anyMatch(Origin::isLive) ? LIVE : BATCH;
    }

    /** Whether each row, with all that it causes, is through the job before the next one starts. */
    public boolean isStepwise() {
        return this == STEPS || this == TYPED_STEPS;
    }

    /** Whether watermarks and results are passed on after every row. */
    public boolean isPrompt() {
        return this != BATCH;
    }

    /** Whether results wait until they can be put in order. */
    public boolean ordersResults() {
        return this != TYPED;
    }

    /** Whether idleness is timed by the wall clock, and not by the rows' times of arrival. */
    boolean followsWallClock() {
        return this != STEPS;
    }
}
