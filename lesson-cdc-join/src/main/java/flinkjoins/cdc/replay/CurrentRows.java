package flinkjoins.cdc.replay;

import flinkjoins.runner.rule.AnyTimeRule;
import flinkjoins.runner.rule.KeyTimes;
import flinkjoins.runner.rule.TracedRow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Explains a join that ignores time. A regular join of two changelogs holds the newest change of each row. */
@SuppressWarnings("serial") // The collections are all serializable.
final class CurrentRows extends AnyTimeRule {
    private static final long serialVersionUID = 1L;

    /** A TTL goes by the wall clock, and these two tables turn the changelog into rows that never change. */
    private static final Pattern OTHER_STATE = Pattern.compile("(?i)STATE_TTL|order_changes|placed_orders");

    /** For each change, the id of the row that it changes; empty unless the join is a regular one. */
    private final Map<TracedRow, String> ids = new HashMap<>();

    private CurrentRows(String state) {
        super("SQL join", state);
    }

    /** Takes the changes of the orders, and then of the customers. */
    static CurrentRows of(PrintedTable sink, String script, List<List<ChangeEvent>> changes) {
        if (!sink.follows("Join") || OTHER_STATE.matcher(script).find()) {
            boolean onlyLooksUp = sink.follows("LookupJoin") && !sink.follows("Join");
            return new CurrentRows(onlyLooksUp ? "A lookup holds no row: the customers stay in the database." : "");
        }
        CurrentRows rule = new CurrentRows("A regular join holds both tables as they are now, for ever.");
        for (int input = 0; input < 2; input++) {
            for (ChangeEvent change : changes.get(input)) {
                long time = change.committed().toEpochMilli();
                rule.ids.put(new TracedRow(input, change.customer(), time, change.label()), change.id());
            }
        }
        return rule;
    }

    @Override
    public boolean holds(TracedRow row, KeyTimes times, Moment now) {
        return ids.containsKey(row)
                && !row.label().startsWith("delete")
                && now.isNewest(row, each -> ids.getOrDefault(each, ""));
    }
}
