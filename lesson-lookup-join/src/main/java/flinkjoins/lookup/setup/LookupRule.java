package flinkjoins.lookup.setup;

import flinkjoins.runner.rule.EnrichmentRule;
import flinkjoins.runner.rule.KeyTimes;
import flinkjoins.runner.rule.Reason;
import flinkjoins.runner.rule.TracedRow;

/**
 * For explanations. A lookup asks nothing of two rows' times, and no row is late for it.
 *
 * @param inHindsight whether all results are in before the story is told; if not, any lookup may still be under way
 */
record LookupRule(boolean inHindsight) implements EnrichmentRule {
    @Override
    public String describe() {
        return "lookup join";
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

    @Override
    public boolean waitsForWatermark(boolean pair) {
        return false;
    }

    @Override
    public boolean isLate(long time, long watermark) {
        return false;
    }
}
