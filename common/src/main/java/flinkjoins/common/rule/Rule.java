package flinkjoins.common.rule;

import flinkjoins.rows.Durations;
import java.io.Serializable;
import java.util.List;

/**
 * What a join asks of two rows' times. It judges lateness and words the reasons. It never decides which rows match:
 * that is read from Flink's results.
 */
public interface Rule extends Serializable {

    /** How a row's reach is told and drawn. */
    enum Shape {
        /** Windows that all keys share. */
        WINDOWS,
        /** Windows of each key's own. */
        SESSIONS,
        /** An interval around each left row; a pair comes out when its second row arrives. */
        INTERVALS,
        /** A stretch after each right row, in which it is in force. */
        VERSIONS,
        /** No limit in time; a pair comes out when its second row arrives. */
        NONE
    }

    Shape shape();

    /** The join in a few words. */
    String describe();

    /** The word for what a window does when the watermark reaches its end. */
    default String atWindowEnd() {
        return "closes";
    }

    /** Where a partner's time would have to lie, earliest first. */
    List<Span> reach(Mark row, KeyTimes times);

    /** Why a row did not match even the nearest row of the other side. */
    String whyApart(Mark row, Mark nearest, KeyTimes times);

    /** The watermark from which no partner can come any more. */
    default long deadline(Mark row, KeyTimes times) {
        return reach(row, times).stream().mapToLong(Span::to).reduce(row.time(), Math::max);
    }

    /** The course's rule, which is applied to each side's own watermark before the join. */
    default boolean isLate(long time, long watermark) {
        return time <= watermark;
    }

    /** The operator's rule, for scripted runs, which leave the decision to it. */
    default boolean isDroppedByFlink(long time, long watermark) {
        return isLate(time, watermark);
    }

    /**
     * How much further Flink's watermark must stay behind, for every row that is not late to meet all its partners
     * whichever input is the faster.
     *
     * @param stragglers whether some rows are behind their watermark
     */
    default long slack(boolean stragglers) {
        return 0;
    }

    /** For instance "the nearest partner was 733 ms earlier". */
    static String distance(Mark row, Mark nearest) {
        long apart = nearest.time() - row.time();
        String when = apart == 0
                ? "at the same time"
                : Durations.format(Math.abs(apart)) + (apart < 0 ? " earlier" : " later");
        return "the nearest partner was " + when;
    }
}
