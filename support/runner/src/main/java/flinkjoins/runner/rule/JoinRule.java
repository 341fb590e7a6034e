package flinkjoins.runner.rule;

import flinkjoins.rows.CutTimes;
import java.io.Serializable;
import java.util.List;

/**
 * What a join asks of two rows' times. It judges lateness and words the reasons. It never decides which rows match:
 * that is read from Flink's results. Most defaults are those of an interval join.
 */
public interface JoinRule extends Serializable {
    /** Longer than any two times that can be read are apart, and too short to overflow. */
    long FOR_EVER = Long.MAX_VALUE / 4;

    /** The join in a few words. */
    String describe();

    /** Where a partner's time would have to lie, earliest first. */
    List<Span> reach(TracedRow row, KeyTimes times);

    /** Why a row did not match the nearest row of the other input, which is out of its reach. */
    Reason whyApart(TracedRow row, TracedRow nearest, KeyTimes times);

    /** Why a row did not match a row that is within its reach. */
    default Reason whyPassedOver(TracedRow row, TracedRow partner, KeyTimes times) {
        return new Reason("no result", partner.label() + " was within reach, but the job gave no result for the two");
    }

    /** The watermark from which no partner can come any more. */
    default long deadline(TracedRow row, KeyTimes times) {
        return reach(row, times).stream().mapToLong(Span::to).reduce(row.time(), Math::max);
    }

    /** Whether a pair, or else a row alone, comes out only when the watermark reaches its time. */
    default boolean waitsForWatermark(boolean pair) {
        return !pair;
    }

    /** How long the join holds a row of this input, for the replay. */
    default Holding holding(int input) {
        return Holding.NOT_KNOWN;
    }

    /** Whether a row without a partner calls for a reason. A change to a table does not. */
    default boolean seeksPartner(TracedRow row) {
        return true;
    }

    /** Whether the picture shades this row's reach. */
    default boolean isShaded(TracedRow row) {
        return row.isLeft();
    }

    /** What the picture's legend calls the shading; empty if there is none. */
    default String shading() {
        return "intervals";
    }

    /** The course's rule, which is applied to each input's own watermark before the join. */
    default boolean isLate(long time, long watermark) {
        return time <= watermark;
    }

    /** The operator's rule, for step-by-step runs, which leave the decision to it. */
    default boolean isLateForFlink(long time, long watermark) {
        return isLate(time, watermark);
    }

    /** Whether a late row of this input takes no part in the join. */
    default boolean dropsLateRows(int input) {
        return true;
    }

    /**
     * How much further Flink's watermark must stay behind, for every row that takes part to meet all its partners
     * whichever input is the faster.
     *
     * @param overdue for each input, how far behind its watermark its latest row is; 0 if none is behind
     */
    default long slack(List<Long> overdue) {
        return 0;
    }

    /** Refuses two files for which cutting the times to the millisecond would change the result. */
    default void checkCutTimes(CutTimes.Keyed<?> left, CutTimes.Keyed<?> right) {}
}
