package flinkjoins.benchmarks;

import java.io.Serializable;
import java.util.SplittableRandom;

/**
 * The rows of a benchmark, and the bounds to join them by. Rows are numbered; even ones go to one side and odd ones to
 * the other. Times are in milliseconds.
 *
 * @param lag how far the watermark is behind the newest row
 * @param payloadBytes the length of each row's text
 * @param checkpoints how many are taken during a run, evenly spaced
 */
record Workload(
        String name,
        Function keyOfRow,
        Function timeOfRow,
        long lower,
        long upper,
        long lag,
        int payloadBytes,
        int checkpoints)
        implements Serializable {

    /** A function of a row's number. */
    interface Function extends Serializable {
        long of(long row);
    }

    /** One row a millisecond, with no text and no checkpoints. */
    static Workload of(String name, Function keyOfRow, long lower, long upper, long lag) {
        return new Workload(name, keyOfRow, row -> row, lower, upper, lag, 0, 0);
    }

    Workload withTimes(Function times) {
        return new Workload(name, keyOfRow, times, lower, upper, lag, payloadBytes, checkpoints);
    }

    Workload withPayload(int bytes) {
        return new Workload(name, keyOfRow, timeOfRow, lower, upper, lag, bytes, checkpoints);
    }

    Workload withCheckpoints() {
        return new Workload(name + "-checkpoints", keyOfRow, timeOfRow, lower, upper, lag, payloadBytes, 4);
    }

    /** Each pair of rows takes the next of so many keys. */
    static Function inTurn(long keys) {
        return row -> row / 2 % keys;
    }

    /** Each row takes any of so many keys. */
    static Function atRandom(long keys) {
        return row -> new SplittableRandom(row).nextLong(keys);
    }

    /** Key k comes about 1/k as often as key 1. */
    static Function skewed(long keys) {
        return row -> (long) Math.pow((double) keys, new SplittableRandom(row).nextDouble());
    }
}
