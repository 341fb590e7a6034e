package flinkjoins.lookup.setup;

import flinkjoins.runner.rule.AnyTimeRule;
import flinkjoins.runner.rule.KeyTimes;
import flinkjoins.runner.rule.Reason;
import flinkjoins.runner.rule.TracedRow;

/**
 * For explanations. A lookup asks nothing of two rows' times, and no row is late for it.
 */
final class LookupRule extends AnyTimeRule {
    private static final long serialVersionUID = 1L;

    /** Whether all results are in before the story is told; if not, any lookup may still be under way. */
    private final boolean inHindsight;

    LookupRule(boolean inHindsight) {
        super(
                "lookup join",
                "A lookup holds no row in keyed state: the planes stay in the database. Its cache is not state.");
        this.inHindsight = inHindsight;
    }

    @Override
    public boolean holds(TracedRow row, KeyTimes times, Moment now) {
        return false;
    }

    @Override
    public boolean seeksPartner(TracedRow row) {
        return row.isLeft();
    }

    @Override
    public Reason whyPassedOver(TracedRow row, TracedRow partner, KeyTimes times) {
        return partner.time() > row.time()
                ? new Reason("added later", "its plane was added to the table later")
                : new Reason("missed", "its lookup missed a row that the table had");
    }

    /** A flight has only one chance. A row of the table may be asked for at any time. */
    @Override
    public long deadline(TracedRow row, KeyTimes times) {
        return row.isLeft() && inHindsight ? row.time() - 1 : FOR_EVER;
    }
}
