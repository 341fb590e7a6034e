package flinkjoins.cdc.replay;

import flinkjoins.joins.AsOfJoin;
import flinkjoins.runner.rule.AsOfRule;
import flinkjoins.runner.rule.KeyTimes;
import flinkjoins.runner.rule.TracedRow;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.flink.types.Row;

/** Explains a temporal join of new orders: an as-of join in which a delete is a version too. */
@SuppressWarnings("serial") // The collections are all serializable.
final class AddressOfTheDay extends AsOfRule {
    private static final long serialVersionUID = 1L;

    private final List<ChangeEvent> orders;
    private final List<ChangeEvent> customers;

    AddressOfTheDay(List<ChangeEvent> orders, List<ChangeEvent> customers) {
        super(AsOfJoin.Direction.BACKWARD, false, null, true);
        this.orders = orders;
        this.customers = customers;
    }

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
    public boolean holds(TracedRow row, KeyTimes times, Moment now) {
        return (seeksPartner(row) || !row.isLeft()) && super.holds(row, times, now);
    }

    @Override
    public String describe() {
        return "temporal join";
    }

    @Override
    public boolean isShaded(TracedRow row) {
        return !row.isLeft() && !row.label().startsWith("delete");
    }

    @Override
    public boolean dropsLateRows(int input) {
        return false;
    }
}
