package flinkjoins.benchmarks;

import static org.apache.flink.util.Preconditions.checkState;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * What one run measured: a line of the results file.
 *
 * @param cutShort whether the time limit ended it before it had read its shape's rows
 * @param heapBytes the live heap of the whole JVM at the end of the run
 * @param checkpoint the last one that completed, if any did and it was restored
 */
public record Figures(
        Cell cell,
        Comparison.Contender contender,
        int round,
        long rows,
        double seconds,
        boolean cutShort,
        double pauseSeconds,
        long heapBytes,
        @Nullable Checkpoint checkpoint,
        List<Meter.Checksum> checksums) {

    /** What the contenders in one row of a table have in common. */
    public record Cell(String comparison, String shape, String backend, double scale) {}

    /**
     * A checkpoint that was restored.
     *
     * @param bytes all of its files, those shared with earlier checkpoints too
     * @param full whether the state had stopped growing
     */
    public record Checkpoint(long bytes, double restoreSeconds, boolean full) {}

    /** Of the runs since the last first round: the median speed, the median pause, and that round's checkpoint. */
    static Figures median(List<Figures> runs) {
        List<Figures> rounds = runs.subList(
                Math.max(0, runs.stream().map(Figures::round).toList().lastIndexOf(0)), runs.size());
        Figures middle = middle(rounds, Figures::rate);
        return new Figures(
                middle.cell,
                middle.contender,
                middle.round,
                middle.rows,
                middle.seconds,
                middle.cutShort,
                middle(rounds, Figures::pauseSeconds).pauseSeconds,
                middle.heapBytes,
                rounds.getFirst().checkpoint,
                middle.checksums);
    }

    private static Figures middle(List<Figures> rounds, ToDoubleFunction<Figures> by) {
        return rounds.stream().sorted(Comparator.comparingDouble(by)).toList().get((rounds.size() - 1) / 2);
    }

    double rate() {
        return rows / seconds;
    }

    /** Fails unless the runs agree as far as both came, and returns the number of results compared. */
    long checkAgainst(Figures other) {
        int last = Math.min(checksums.size(), other.checksums.size()) - 1;
        if (last < 0) {
            return 0;
        }
        Meter.Checksum mine = checksums.get(last);
        Meter.Checksum theirs = other.checksums.get(last);
        checkState(mine.equals(theirs), "The results differ in %s: %s and %s", cell, mine, theirs);
        return mine.results();
    }
}
