package flinkjoins.cdc.replay;

import flinkjoins.joins.AsOfJoin;
import flinkjoins.runner.rule.AsOfRule;
import flinkjoins.runner.rule.JoinRule;
import flinkjoins.runner.rule.KeyTimes;
import flinkjoins.runner.rule.Reason;
import flinkjoins.runner.rule.Span;
import flinkjoins.runner.rule.TracedRow;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.flink.types.Row;

/** Explains a temporal join of new orders: an as-of join in which a delete is a version too. */
record AddressOfTheDay(List<ChangeEvent> orders, List<ChangeEvent> customers) implements JoinRule {
    private static final AsOfRule AS_OF = new AsOfRule(AsOfJoin.Direction.BACKWARD, false, null, true);

    /** Finds the changes that a result names in its columns order_id and address_since. */
    PrintedTable.Line trace(String json, Row result) {
        Instant since = result.getField("address_since") instanceof Instant time ? time : Instant.MIN;
        Optional<ChangeEvent> order = orders.stream()
                .filter(change -> change.inserts() && change.id().equals(String.valueOf(result.getField("order_id"))))
                .findFirst();
        Optional<ChangeEvent> version = order.flatMap(placed -> customers.stream()
                .filter(change -> change.id().equals(placed.customer())
                        && change.committed().equals(since))
                .reduce((earlier, later) -> later));
        return new PrintedTable.Line(json, order.orElse(null), version.orElse(null));
    }

    @Override
    public boolean seeksPartner(TracedRow row) {
        return row.isLeft() && row.label().startsWith("insert");
    }

    @Override
    public Reason whyApart(TracedRow row, TracedRow nearest, KeyTimes times) {
        return AS_OF.whyApart(row, nearest, times);
    }

    @Override
    public Reason whyPassedOver(TracedRow row, TracedRow partner, KeyTimes times) {
        return AS_OF.whyPassedOver(row, partner, times);
    }

    @Override
    public String describe() {
        return "temporal join";
    }

    @Override
    public List<Span> reach(TracedRow row, KeyTimes times) {
        return AS_OF.reach(row, times);
    }

    @Override
    public boolean waitsForWatermark(boolean pair) {
        return true;
    }

    @Override
    public boolean isShaded(TracedRow row) {
        return !row.isLeft() && !row.label().startsWith("delete");
    }

    @Override
    public String shading() {
        return AS_OF.shading();
    }

    @Override
    public boolean dropsLateRows(int input) {
        return false;
    }
}
