package flinkjoins.runner.rule;

import flinkjoins.rows.CutTimes;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * What a join asks of two rows' times. It judges lateness and words the reasons. It never decides which rows match:
 * that is read from Flink's results. This class asks nothing of the times; a subclass overrides what its join does ask.
 */
public class JoinRule implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Longer than any two times that can be read are apart, and too short to overflow. */
    public static final long FOR_EVER = Long.MAX_VALUE / 4;

    /** Stands for a job whose windows or bounds cannot be read from it. Its explanation gives no reasons. */
    public static final JoinRule UNKNOWN = new JoinRule("a join of the job's own", "", "");

    /** A point in a replay: the join's watermark, the rows that have reached the join in order, and those in its results. */
    public record Moment(long watermark, List<TracedRow> arrived, Set<TracedRow> inResults) {

        /** Whether a row is the last of its input to have arrived with its id. */
        public boolean isNewest(TracedRow row, Function<TracedRow, String> id) {
            return arrived.subList(arrived.lastIndexOf(row) + 1, arrived.size()).stream()
                    .noneMatch(later ->
                            later.input() == row.input() && id.apply(later).equals(id.apply(row)));
        }
    }

    private final String name;

    /** What the picture's legend calls a row's reach; empty if no reach is shaded. */
    public final String shading;

    /** A sentence on which rows the join holds, for the replay; empty if that is not known. */
    public final String state;

    protected JoinRule(String name, String shading, String state) {
        this.name = name;
        this.shading = shading;
        this.state = state;
    }

    /** The join in a few words. */
    public String describe() {
        return name;
    }

    public boolean isKnown() {
        return !name.equals(UNKNOWN.name);
    }

    /** Where a partner's time would have to lie, earliest first. */
    public List<Span> reach(TracedRow row, KeyTimes times) {
        return List.of(new Span(-FOR_EVER, FOR_EVER));
    }

    /** Whether the join looks in the other row's direction at all. If not, that row says less in a reason. */
    public boolean looksTowards(TracedRow row, TracedRow other) {
        return true;
    }

    /** Why a row did not match the nearest row of the other input, which is out of its reach. */
    public Reason whyApart(TracedRow row, TracedRow nearest) {
        return Reason.apart("out of reach", row, nearest, "and out of reach");
    }

    /** Why a row did not match the earliest row within its reach. */
    public Reason whyPassedOver(TracedRow row, TracedRow partner, KeyTimes times) {
        return new Reason("no result", partner.label() + " was within reach, but the job gave no result for the two");
    }

    /** The watermark from which no partner can come any more. */
    public long deadline(TracedRow row, KeyTimes times) {
        return reach(row, times).stream().mapToLong(Span::to).reduce(row.time(), Math::max);
    }

    /** Whether a pair, or else a row alone, comes out only when the watermark reaches its time. */
    public boolean waitsForWatermark(boolean pair) {
        return !pair;
    }

    /** The watermark that a waiting result needs. That is its timestamp, unless the join has stamped it earlier. */
    public long dueAt(long timestamp, List<TracedRow> rows) {
        return timestamp;
    }

    /** Whether a row that has reached the join is still in its state. */
    public boolean holds(TracedRow row, KeyTimes times, Moment now) {
        return !state.isEmpty() && deadline(row, times) > now.watermark();
    }

    /** Whether a row without a partner calls for a reason. A change to a table does not. */
    public boolean seeksPartner(TracedRow row) {
        return true;
    }

    /** Whether the picture shades this row's reach. */
    public boolean isShaded(TracedRow row) {
        return row.isLeft() && !shading.isEmpty();
    }

    /** The course's rule, which is applied to each input's own watermark before the join. */
    public boolean isLate(long time, long watermark) {
        return time <= watermark;
    }

    /** The operator's rule, for step-by-step runs, which leave the decision to it. */
    public boolean isLateForFlink(long time, long watermark) {
        return isLate(time, watermark);
    }

    /** Whether a late row of this input takes no part in the join. */
    public boolean dropsLateRows(int input) {
        return true;
    }

    /**
     * How much further Flink's watermark must stay behind, for every row that takes part to meet all its partners
     * whichever input is the faster.
     *
     * @param overdue for each input, how far behind its watermark its latest row is; 0 if none is behind
     */
    public long slack(List<Long> overdue) {
        return 0;
    }

    /** Refuses two files for which cutting the times to the millisecond would change the result. */
    public void checkCutTimes(CutTimes.Keyed<?> left, CutTimes.Keyed<?> right) {}
}
