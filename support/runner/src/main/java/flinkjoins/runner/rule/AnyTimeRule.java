package flinkjoins.runner.rule;

/** A join that takes no notice of the watermark, so that no row is late for it. */
public class AnyTimeRule extends JoinRule {
    private static final long serialVersionUID = 1L;
    private static final String HOLDS_ALL = "A regular join holds every row for ever, whatever the watermark says.";

    /** A join that holds every row. Takes a name such as "regular join". */
    public AnyTimeRule(String name) {
        this(name, HOLDS_ALL);
    }

    public AnyTimeRule(String name, String state) {
        super(name, "", state);
    }

    /** A regular join whose condition puts bounds on the rows' times. */
    public static JoinRule filteredBy(Bounds bounds) {
        return new IntervalRule("regular join that looks like an interval join", bounds, HOLDS_ALL) {
            private static final long serialVersionUID = 1L;

            @Override
            public long deadline(TracedRow row, KeyTimes times) {
                return FOR_EVER;
            }

            @Override
            public boolean holds(TracedRow row, KeyTimes times, Moment now) {
                return true;
            }

            @Override
            public boolean isLate(long time, long watermark) {
                return false;
            }
        };
    }

    @Override
    public boolean holds(TracedRow row, KeyTimes times, Moment now) {
        return !state.isEmpty();
    }

    @Override
    public boolean waitsForWatermark(boolean pair) {
        return false;
    }

    @Override
    public boolean isLate(long time, long watermark) {
        return false;
    }
}
