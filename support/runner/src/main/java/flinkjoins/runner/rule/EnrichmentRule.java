package flinkjoins.runner.rule;

import java.util.List;

/** A join that looks its left rows up, with no bounds on time. A rule of this kind words {@link #whyPassedOver}. */
public interface EnrichmentRule extends JoinRule {

    @Override
    default List<Span> reach(TracedRow row, KeyTimes times) {
        return List.of(new Span(-FOR_EVER, FOR_EVER));
    }

    @Override
    default Reason whyApart(TracedRow row, TracedRow nearest, KeyTimes times) {
        return whyPassedOver(row, nearest, times);
    }

    @Override
    default boolean seeksPartner(TracedRow row) {
        return row.isLeft();
    }

    @Override
    default boolean isShaded(TracedRow row) {
        return false;
    }

    @Override
    default String shading() {
        return "";
    }
}
