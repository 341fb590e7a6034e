package flinkjoins.lookup.setup;

import flinkjoins.runner.rule.JoinRule;
import flinkjoins.runner.rule.KeyTimes;
import flinkjoins.runner.rule.Reason;
import flinkjoins.runner.rule.Span;
import flinkjoins.runner.rule.TracedRow;
import java.util.List;

/**
 * For explanations. A lookup asks nothing of two rows' times, and no row is late for it.
 *
 * @param inHindsight whether all results are in before the story is told; if not, any lookup may still be under way
 */
record LookupRule(boolean inHindsight) implements JoinRule {
    @Override
    public String describe() {
        return "lookup join";
    }

    @Override
    public List<Span> reach(TracedRow row, KeyTimes times) {
        return List.of(new Span(-FOR_EVER, FOR_EVER));
    }

    @Override
    public Reason whyApart(TracedRow row, TracedRow nearest, KeyTimes times) {
        return whyPassedOver(row, nearest, times);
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
    public boolean seeksPartner(TracedRow row) {
        return row.isLeft();
    }

    @Override
    public boolean isShaded(TracedRow row) {
        return false;
    }

    @Override
    public String shading() {
        return "";
    }

    @Override
    public boolean isLate(long time, long watermark) {
        return false;
    }
}
