package flinkjoins.sql.run;

import static org.apache.flink.table.api.Expressions.$;

import flinkjoins.common.model.PricedOrder;
import flinkjoins.runner.rule.JoinRule;
import flinkjoins.runner.rule.KeyTimes;
import flinkjoins.runner.rule.TracedRow;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.utils.DataTypeUtils;
import org.apache.flink.types.Row;

/** Reads a query's rows, and gives each the time by which the DataStream lessons sort the same result. */
final class Results extends AbstractStreamOperator<Change> implements OneInputStreamOperator<Row, Change> {
    private static final long serialVersionUID = 1L;

    private final JoinRule rule;
    private final boolean pricesOrders;
    private final boolean foldsChangelog;
    private final boolean pairsAreFinal;
    private final boolean live;
    private final long watermarkLag;
    private transient Map<Change, Integer> standing;

    /** If it folds the changelog, the rows that may yet be deleted wait for the end of the input. */
    Results(
            JoinRule rule,
            boolean pricesOrders,
            boolean foldsChangelog,
            boolean pairsAreFinal,
            boolean live,
            long watermarkLag) {
        this.rule = rule;
        this.pricesOrders = pricesOrders;
        this.foldsChangelog = foldsChangelog;
        this.pairsAreFinal = pairsAreFinal;
        this.live = live;
        this.watermarkLag = watermarkLag;
    }

    /** A stream's row has one timestamp, so Flink refuses a result with the time attributes of both tables. */
    static Table withPlainTimes(Table table) {
        Table plain = table;
        for (Column column : table.getResolvedSchema().getColumns()) {
            if (column.getDataType().toString().contains("*ROWTIME*")) {
                DataType type = DataTypeUtils.removeTimeAttribute(column.getDataType());
                plain = plain.addOrReplaceColumns($(column.getName()).cast(type).as(column.getName()));
            }
        }
        return plain;
    }

    @Override
    public void open() {
        standing = new HashMap<>();
    }

    @Override
    public void processElement(StreamRecord<Row> record) {
        Change change = pricesOrders ? Change.ofPricedOrder(record.getValue()) : Change.ofAnyColumns(record.getValue());
        if (foldsChangelog && !(pairsAreFinal && change.isPair())) {
            standing.merge(
                    new Change(true, change.row(), change.json()),
                    change.insert() ? 1 : -1,
                    (a, b) -> a + b == 0 ? null : a + b);
        } else {
            output.collect(new StreamRecord<>(change, timeOf(change)));
        }
    }

    private long timeOf(Change change) {
        PricedOrder row = change.row();
        if (!change.insert()) {
            return Long.MIN_VALUE; // before the row that replaces it
        } else if (row == null || !rule.isKnown()) {
            // With no time to go by, files give the same bytes only if all their results are sorted together.
            return live ? Long.MIN_VALUE + 1 : Long.MAX_VALUE;
        }
        long left = row.order() == null ? Long.MIN_VALUE : row.order().time().toEpochMilli();
        long right = row.rate() == null ? Long.MIN_VALUE : row.rate().time().toEpochMilli();
        if (change.isPair() && !rule.waitsForWatermark(true)) {
            return Math.max(left, right);
        }
        TracedRow either = row.order() != null ? new TracedRow(0, "", left, "") : new TracedRow(1, "", right, "");
        return rule.deadline(either, new KeyTimes());
    }

    @Override
    public void processWatermark(Watermark mark) {
        // An interval join holds every watermark back by its bounds, even the one that ends the input.
        if (mark.getTimestamp() > Long.MAX_VALUE / 2) {
            standing.forEach((change, count) -> {
                for (int i = 0; i < count; i++) {
                    output.collect(new StreamRecord<>(change, Long.MAX_VALUE));
                }
            });
            standing.clear();
            output.emitWatermark(Watermark.MAX_WATERMARK);
        } else {
            output.emitWatermark(new Watermark(mark.getTimestamp() - watermarkLag));
        }
    }
}
